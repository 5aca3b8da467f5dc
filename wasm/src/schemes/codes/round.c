#include "schemes/codes/round.h"

#include "hash/sample.h"

void round_start_coins(code_party *party, const uint8_t *message_digest) {
    uint8_t is_signature = message_digest != NULL;
    code_xof_start(&party->coins, &party->primitives, TAG_COINS);
    code_absorb(&party->coins, &is_signature, 1);
    code_absorb(&party->coins, party->label, party->label_len);
    code_absorb(&party->coins, party->secret_seed, CODE_SECRET_BYTES);
    code_absorb(&party->coins, party->salt, code_hash_bytes(party));
    if (is_signature) code_absorb(&party->coins, message_digest, code_hash_bytes(party));
    code_xof_finish(&party->coins);
}

static void draw_round_seeds(code_party *party, code_round *round, uint16_t index) {
    zk_stream *coins = &party->coins.stream;
    round->index = index;
    zk_stream_read(coins, round->perm_seed, CODE_SEED_BYTES);
    zk_stream_read(coins, round->mask_seed, CODE_SEED_BYTES);
    for (size_t slot = 0; slot < FAMILY_SLOTS; slot++)
        zk_stream_read(coins, round->slot[slot].opening, CODE_SEED_BYTES);
}

size_t round_prepare(code_party *party, uint16_t index) {
    /* A cheat draws from the coins as it fills a round, so pairs would change its bytes. */
    bool both = ROUNDS_AT_ONCE == 2 && party->rounds - index >= 2 && party->fill_cheating == NULL;
    code_round *first = party->round[0];
    code_round *second = both ? party->round[ROUNDS_AT_ONCE - 1] : NULL;
    draw_round_seeds(party, first, index);
    if (both) draw_round_seeds(party, second, index + 1);
    if (party->fill_cheating != NULL) {
        party->fill_cheating(party, first);
    } else {
        family_fill_rounds(party, first, second);
    }
    for (size_t slot = 0; slot < FAMILY_SLOTS; slot++) round_commit(party, first, slot, second, slot);
    return both ? 2 : 1;
}

void round_forget_all(code_party *party) {
    zk_wipe(&party->coins, sizeof party->coins);
    for (size_t i = 0; i < ROUNDS_AT_ONCE; i++) family_wipe_round(party, party->round[i]);
    family_wipe_scratch(party);
}

/* What a round's hash starts with after its tag. It is put together first, since each call to absorb has a price. */
typedef struct {
    uint8_t bytes[CODE_MAX_HASH_BYTES + sizeof(uint16_t) + 1 + (size_t)2 * CODE_SEED_BYTES];
    size_t len;
} hash_head;

ZK_INLINE void add_to_head(hash_head *head, const void *data, size_t len) {
    memcpy(head->bytes + head->len, data, len);
    head->len += len;
}

/* The salt and the round's number enter every hash, so that equal seeds in two rounds do not show. */
ZK_INLINE void start_head(hash_head *head, const code_party *party, const code_round *round) {
    memcpy(head->bytes, party->salt, sizeof party->salt);
    head->len = code_hash_bytes(party);
    add_to_head(head, &round->index, sizeof round->index);
}

static void absorb_head(code_hash *hash, hash_head *head) {
    code_absorb(hash, head->bytes, head->len);
    zk_wipe(head, sizeof *head);
}

zk_stream *round_expand_seed(code_hash *xof, const code_party *party, const code_round *round, code_tag tag) {
    if (round == NULL) return NULL;
    hash_head head;
    start_head(&head, party, round);
    add_to_head(&head, tag == TAG_PERM ? round->perm_seed : round->mask_seed, CODE_SEED_BYTES);
    code_xof_start(xof, &party->primitives, tag);
    absorb_head(xof, &head);
    return code_xof_finish(xof);
}

/* Absorbs all that comes before the slot's content. */
static void start_commitment(code_hash *hash, const code_party *party, const code_round *round, size_t slot) {
    uint8_t number = (uint8_t)slot;
    hash_head head;
    start_head(&head, party, round);
    add_to_head(&head, &number, 1);
    add_to_head(&head, round->slot[slot].opening, CODE_SEED_BYTES);
    if (round->slot[slot].has_seed) add_to_head(&head, round->perm_seed, CODE_SEED_BYTES);
    code_hash_start(hash, &party->primitives, TAG_COMMIT);
    absorb_head(hash, &head);
}

void round_commit(const code_party *party, code_round *first, size_t first_slot, code_round *second,
                  size_t second_slot) {
    code_hash hashes[2];
    round_slot *one = &first->slot[first_slot];
    start_commitment(&hashes[0], party, first, first_slot);
    if (second == NULL) {
        code_hash_finish(&hashes[0], one->content, one->commitment);
    } else {
        round_slot *other = &second->slot[second_slot];
        start_commitment(&hashes[1], party, second, second_slot);
        code_hash_finish_pair(&hashes[0], one->content, one->commitment, &hashes[1], other->content, other->commitment);
    }
    zk_wipe(hashes, sizeof hashes);
}

void round_write_commitment(const code_party *party, const code_round *round, size_t slot, zk_call *call) {
    static const char *const NAMES[CODE_MAX_SLOTS] = {"C0", "C1", "C2"};
    ZK_ASSERT(slot < CODE_MAX_SLOTS);
    zk_write(call, NAMES[slot], round->slot[slot].commitment, code_hash_bytes(party));
}

void round_write_response(code_party *party, code_round *round, uint8_t b, zk_call *call) {
    static const char *const NAMES[CODE_MAX_SLOTS] = {"ρ0", "ρ1", "ρ2"};
    for (size_t slot = 0; slot < zk_min(FAMILY_SLOTS, CODE_MAX_SLOTS); slot++) {
        if (slot != round_closed_slot(b)) zk_write(call, NAMES[slot], round->slot[slot].opening, CODE_SEED_BYTES);
    }
    family_write_reply(party, round, b, call);
}

zk_status round_read_response(code_party *party, code_round *round, uint8_t b, zk_call *call, zk_bytes *from) {
    for (size_t slot = 0; slot < FAMILY_SLOTS; slot++) {
        if (slot != round_closed_slot(b)) ZK_TRY(zk_read(call, from, round->slot[slot].opening, CODE_SEED_BYTES));
    }
    return family_read_reply(party, round, b, call, from);
}

void round_reopen(code_party *party, const zk_call *call, uint8_t b, code_round *first, code_round *second) {
    size_t opened[CODE_MAX_SLOTS] = {0};
    size_t count = 0;
    for (size_t slot = 0; slot < FAMILY_SLOTS; slot++) {
        if (slot != round_closed_slot(b)) opened[count++] = slot;
    }
    family_rebuild(party, b, first, second);
    if (second == NULL) {
        round_commit(party, first, opened[0], count == 2 ? first : NULL, opened[1]);
    } else {
        for (size_t i = 0; i < count; i++) round_commit(party, first, opened[i], second, opened[i]);
    }
    if (zk_inspected(call)) family_show_opened(party, first, b);
}

uint16_t round_draw_alpha(const code_party *party, zk_stream *stream) {
    return (uint16_t)(1 + zk_sample_below_vartime(stream, (UINT32_C(1) << party->m) - 1));
}
