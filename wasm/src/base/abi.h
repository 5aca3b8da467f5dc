/* The functions that every module exports.
 *
 * A caller opens a slot, and then for each call asks for a request buffer, fills it and names the
 * operation. A request is a list of byte strings, each after its length as four little-endian bytes.
 * The reply is the zk_call at the start of the slot, and lasts until the next request. */
#pragma once

#include "base/role.h"

/* Most requests of an identification fit, and then need no allocation. A card has no RAM to spare for this, and
 * the sanitizers see a read past a request only if it is a block of its own. */
#if defined(ZK_ON_CHIP) || defined(ZK_TEST_BUILD)
enum { ZK_SHORT_REQUEST_BYTES = 1 };
#else
enum { ZK_SHORT_REQUEST_BYTES = 320 };
#endif

typedef struct {
    zk_call call;
    const zk_role_type *type;
    void *state;
    bool untouched; /* created, with no step or load since */
    uint8_t *request;
    size_t request_len;
    zk_stream rng;
    zk_buffer preloaded_coins;
    uint8_t short_request[ZK_SHORT_REQUEST_BYTES];
} zk_slot;

/* Both return NULL when memory is full. */
zk_slot *ZK_EXPORT(zk_open)(void);
uint8_t *ZK_EXPORT(zk_request)(zk_slot *slot, size_t len);

/* Request: role name, parameters, 32-byte seed, bytes for the generator to give out first, and the module's table of
 * constants if it has one, as FSB does. The role's `init` finds that table as the call's only input. */
zk_status ZK_EXPORT(zk_create)(zk_slot *slot);

/* Request: the step's name, then its inputs. */
zk_status ZK_EXPORT(zk_step)(zk_slot *slot);

/* Request: 32 fresh bytes for the role's generator, so that two copies of a running role go different ways. */
zk_status ZK_EXPORT(zk_stir)(zk_slot *slot);

/* Request: empty. The reply's message is the state. */
zk_status ZK_EXPORT(zk_save)(zk_slot *slot);

/* Request: a saved state. Only a new role can load, and a failure leaves the slot without a role. */
zk_status ZK_EXPORT(zk_load)(zk_slot *slot);

/* Wipes and releases the slot with everything in it. */
void ZK_EXPORT(zk_destroy)(zk_slot *slot);
