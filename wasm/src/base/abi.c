#include "base/abi.h"

#include "base/params.h"

typedef zk_status (*operation)(zk_slot *slot, zk_call *call, const zk_bytes *items, size_t count);

zk_slot *zk_open(void) {
    return zk_alloc(sizeof(zk_slot));
}

static void drop_request(zk_slot *slot) {
    if (slot->request == slot->short_request) {
        zk_wipe(slot->request, slot->request_len);
    } else {
        zk_free(slot->request, slot->request_len);
    }
    slot->request = NULL;
    slot->request_len = 0;
}

static void clear_reply(zk_call *call) {
    if (call->message.len > 0) zk_wipe(call->message.data, call->message.len); /* it may be a saved key */
    call->name = "";
    call->message.len = 0;
    call->fields.len = 0;
    call->out_of_memory = false;
}

uint8_t *zk_request(zk_slot *slot, size_t len) {
    drop_request(slot);
    slot->request = len <= sizeof slot->short_request ? slot->short_request : zk_alloc(len);
    if (slot->request != NULL) slot->request_len = len;
    return slot->request;
}

static zk_status split_and_run(zk_slot *slot, zk_call *call, operation run) {
    zk_bytes items[1 + ZK_MAX_INPUTS];
    size_t count = 0;
    zk_bytes rest = zk_view(slot->request, slot->request_len);
    while (rest.len > 0) {
        ZK_REQUIRE(count < ZK_COUNT(items), ZK_BAD_ARGUMENT, "there are too many inputs");
        bool whole = rest.len >= 4 && zk_load_le32(rest.data) <= rest.len - 4;
        ZK_REQUIRE(whole, ZK_BAD_ARGUMENT, "the request is cut short");
        items[count] = zk_view(rest.data + 4, (size_t)zk_load_le32(rest.data));
        zk_skip(&rest, 4 + items[count++].len);
    }
    ZK_TRY(run(slot, call, items, count));
    ZK_REQUIRE(!call->out_of_memory, ZK_NO_MEMORY, "its memory is full");
    return ZK_OK;
}

static zk_status serve_request(zk_slot *slot, operation run) {
    clear_reply(&slot->call);
    slot->call.rng = &slot->rng;
    zk_status status = split_and_run(slot, &slot->call, run);
    /* A message is public. A saved state is not, but what becomes of it outside is the caller's concern. */
    zk_declassify(slot->call.message.data, slot->call.message.len);
    slot->call.input = NULL;
    drop_request(slot);
    return status;
}

static void drop_role(zk_slot *slot) {
    if (slot->type == NULL) return;
    if (slot->type->release != NULL) slot->type->release(slot->state);
    zk_free(slot->state, slot->type->state_size);
    slot->type = NULL;
    slot->state = NULL;
}

static zk_status seed_generator(zk_slot *slot, zk_call *call, zk_bytes seed, zk_bytes preloaded) {
    ZK_REQUIRE(seed.len == ZK_SEED_BYTES, ZK_BAD_ARGUMENT, "the seed must have 32 bytes");
    zk_buffer_free(&slot->preloaded_coins);
    uint8_t *copy = NULL;
    if (preloaded.len > 0) {
        copy = zk_buffer_extend(&slot->preloaded_coins, preloaded.len);
        ZK_ALLOCATED(copy);
        memcpy(copy, preloaded.data, preloaded.len);
    }
    zk_classify(seed.data, seed.len);
    zk_rng_start(&slot->rng, seed.data, zk_view(copy, preloaded.len));
    return ZK_OK;
}

static zk_status create_role(zk_slot *slot, zk_call *call, const zk_bytes *items, size_t count) {
    ZK_REQUIRE(slot->type == NULL, ZK_OUT_OF_ORDER, "the slot already holds a role");
    ZK_REQUIRE(count == 4 || count == 5, ZK_BAD_ARGUMENT, "a role needs a name, parameters, a seed and coins");
    const zk_role_type *const *type = zk_module_roles;
    while (*type != NULL && !zk_is_text(items[0], (*type)->name)) type++;
    ZK_REQUIRE(*type != NULL, ZK_BAD_ARGUMENT, "this module has no such role");
    ZK_TRY(seed_generator(slot, call, items[2], items[3]));

    slot->state = zk_alloc((*type)->state_size);
    ZK_ALLOCATED(slot->state);
    slot->type = *type;
    slot->untouched = true;
    call->input = items + 4;
    call->input_count = count - 4;
    zk_bytes inspect;
    call->inspected = zk_param_text(items[1], "inspect", &inspect);
    zk_status status = slot->type->init != NULL ? slot->type->init(slot->state, call, items[1]) : ZK_OK;
    if (status != ZK_OK) drop_role(slot);
    return status;
}

static zk_status run_step(zk_slot *slot, zk_call *call, const zk_bytes *items, size_t count) {
    ZK_REQUIRE(slot->type != NULL, ZK_OUT_OF_ORDER, "the slot holds no role");
    ZK_REQUIRE(count > 0, ZK_BAD_ARGUMENT, "the request names no step");
    const zk_step_type *step = slot->type->steps;
    const zk_step_type *end = step + slot->type->step_count;
    while (step < end && !zk_is_text(items[0], step->name)) step++;
    ZK_REQUIRE(step < end, ZK_BAD_ARGUMENT, "there is no such step");

    call->input = items + 1;
    call->input_count = count - 1;
    ZK_REQUIRE(call->input_count >= step->min_inputs, ZK_BAD_ARGUMENT, "an input is missing");
    ZK_REQUIRE(call->input_count <= step->max_inputs, ZK_BAD_ARGUMENT, "there are too many inputs");
    call->part = step->part;
    slot->untouched = false;
    return step->run(slot->state, call);
}

static zk_status stir_role(zk_slot *slot, zk_call *call, const zk_bytes *items, size_t count) {
    ZK_REQUIRE(slot->type != NULL, ZK_OUT_OF_ORDER, "the slot holds no role");
    ZK_REQUIRE(count == 1 && items[0].len == ZK_SEED_BYTES, ZK_BAD_ARGUMENT, "stirring takes 32 bytes");
    zk_classify(items[0].data, items[0].len);
    zk_rng_stir(&slot->rng, items[0].data);
    if (slot->type->stir != NULL) slot->type->stir(slot->state, &slot->rng);
    return ZK_OK;
}

static zk_status save_role(zk_slot *slot, zk_call *call, const zk_bytes *items, size_t count) {
    ZK_REQUIRE(slot->type != NULL, ZK_OUT_OF_ORDER, "the slot holds no role");
    ZK_REQUIRE(count == 0, ZK_BAD_ARGUMENT, "there are too many inputs");
    ZK_REQUIRE(slot->type->save != NULL, ZK_BAD_ARGUMENT, "this role keeps no state");
    slot->type->save(slot->state, call);
    return zk_send(call, "state");
}

static zk_status load_role(zk_slot *slot, zk_call *call, const zk_bytes *items, size_t count) {
    ZK_REQUIRE(slot->type != NULL && slot->untouched, ZK_OUT_OF_ORDER, "only a new role can load a state");
    ZK_REQUIRE(count == 1, ZK_BAD_ARGUMENT, "loading takes one input");
    ZK_REQUIRE(slot->type->load != NULL, ZK_BAD_ARGUMENT, "this role keeps no state");
    slot->untouched = false;
    zk_bytes saved = items[0];
    zk_classify(saved.data, saved.len);
    zk_status status = slot->type->load(slot->state, call, &saved);
    if (status == ZK_OK) status = zk_read_end(call, saved);
    if (status != ZK_OK) drop_role(slot);
    ZK_REQUIRE(status != ZK_REJECTED, ZK_BAD_STATE, "the saved state does not decode");
    return status;
}

zk_status zk_create(zk_slot *slot) {
    return serve_request(slot, create_role);
}

zk_status zk_step(zk_slot *slot) {
    return serve_request(slot, run_step);
}

zk_status zk_stir(zk_slot *slot) {
    return serve_request(slot, stir_role);
}

zk_status zk_save(zk_slot *slot) {
    return serve_request(slot, save_role);
}

zk_status zk_load(zk_slot *slot) {
    return serve_request(slot, load_role);
}

void zk_destroy(zk_slot *slot) {
    drop_role(slot);
    drop_request(slot);
    zk_buffer_free(&slot->call.message);
    zk_buffer_free(&slot->call.fields);
    zk_buffer_free(&slot->preloaded_coins);
    zk_free(slot, sizeof *slot);
#ifdef __wasm__
    zk_keccak_forget();
#endif
}

#ifdef __EMSCRIPTEN__
#include <emscripten/stack.h>
#include <malloc.h>

_Static_assert(offsetof(zk_slot, call.message) == 4 && offsetof(zk_slot, call.fields) == 16 &&
                   offsetof(zk_slot, call.part) == 28,
               "wasm/bindings/core.ts reads a slot at these offsets");

/* The allocator's and the compiler's own figures, for finding leaks. */
size_t ZK_EXPORT(zk_heap_in_use)(void) {
    return (size_t)mallinfo().uordblks;
}

uintptr_t ZK_EXPORT(zk_stack_pointer)(void) {
    return emscripten_stack_get_current();
}
#endif
