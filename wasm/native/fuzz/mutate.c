/* Mutations that know the framing. Blind ones would nearly always end at a check of length, and would seldom
 * meet a short field in a long message. */
#include <limits.h>

#include "recording.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

enum {
    MOST_ITEMS = ZK_MAX_INPUTS + 2, /* a step's name, and one input too many */
    MOST_INPUT_BYTES = 2 << 20,
    SHORT_FIELD_BYTES = 64,
    MOST_GROWTH_BYTES = 1024,
};

/* Dearer calls are picked less often, in proportion. */
static const double CHEAP_SECONDS = 0.01;

typedef struct {
    uint8_t operation;
    size_t count;
    zk_bytes items[MOST_ITEMS];
} draft_call;

typedef struct {
    size_t moment;
    uint8_t failing_allocation;
    size_t count;
    draft_call calls[MOST_CALLS];
} draft;

typedef struct {
    size_t start;
    size_t len;
} span;

static uint64_t dice;

/* SplitMix64. */
static size_t below(size_t bound) {
    uint64_t z = dice += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return bound > 0 ? (z ^ z >> 31) % bound : 0;
}

static bool one_in(size_t odds) {
    return below(odds) == 0;
}

static draft_call split_call(framed_call call) {
    draft_call split = {.operation = call.operation};
    zk_bytes rest = call.request;
    while (rest.len >= 4 && split.count < MOST_ITEMS) {
        size_t len = zk_min(zk_load_le32(rest.data), rest.len - 4);
        split.items[split.count++] = zk_view(rest.data + 4, len);
        zk_skip(&rest, 4 + len);
    }
    return split;
}

static draft_call call_at(size_t index) {
    return split_call(recorded.calls[zk_min(index, recorded.call_count - 1)].call);
}

static bool is_affordable(size_t index) {
    return one_in(1 + (size_t)(recorded.calls[index].seconds / CHEAP_SECONDS));
}

static const moment *any_moment(void) {
    const moment *picked = &recorded.moments[below(recorded.moment_count)];
    for (unsigned tries = 0; tries < 16 && !is_affordable(picked->next_call); tries++) {
        picked = &recorded.moments[below(recorded.moment_count)];
    }
    return picked;
}

static const moment *moment_like(const draft *input) {
    const moment *picked = any_moment();
    for (unsigned tries = 0; tries < 16 && picked->type != recorded.moments[input->moment].type; tries++) {
        picked = any_moment();
    }
    return picked;
}

/* Something that was really sent or received, of this length if there is such a thing. */
static zk_bytes real_bytes(size_t len) {
    zk_bytes picked = zk_view(NULL, 0);
    for (unsigned tries = 0; tries < 32 && (picked.data == NULL || picked.len != len); tries++) {
        draft_call call = call_at(below(recorded.call_count));
        picked = one_in(2) ? call.items[below(call.count)] : recorded.messages[below(recorded.message_count)].bytes;
    }
    return picked;
}

static span field_of(size_t len) {
    size_t first = below(recorded.message_count);
    for (size_t i = 0; i < recorded.message_count && !one_in(4 * recorded.message_count); i++) {
        const known_message *message = &recorded.messages[(first + i) % recorded.message_count];
        if (message->bytes.len != len) continue;
        size_t field = below(message->field_count);
        size_t start = field > 0 ? message->fields[field - 1].end : 0;
        return (span){start, message->fields[field].end - start};
    }
    return (span){0, len};
}

/* A whole field, or a few bytes at its start, at its end or inside it. */
static span place_in(size_t len) {
    span field = field_of(len);
    if (one_in(field.len <= SHORT_FIELD_BYTES ? 2 : 4)) return field;
    size_t part = zk_min(field.len, 1 + below(SHORT_FIELD_BYTES));
    size_t room = field.len - part;
    size_t offsets[] = {0, room, below(room + 1)};
    return (span){field.start + offsets[below(ZK_COUNT(offsets))], part};
}

/* The mutations of one item. Each changes `len` bytes in place, and returns the new length. */

static size_t scramble_place(uint8_t *item, size_t len) {
    span place = place_in(len);
    if (place.len > 0) LLVMFuzzerMutate(item + place.start, place.len, place.len);
    return len;
}

static size_t fill_place(uint8_t *item, size_t len) {
    static const uint8_t EDGES[] = {0x00, 0x00, 0xFF, 0xFF, 0x01, 0x7F, 0x80};
    span place = place_in(len);
    memset(item + place.start, EDGES[below(ZK_COUNT(EDGES))], place.len);
    if (place.len > 0 && one_in(3)) item[place.start + (one_in(2) ? 0 : place.len - 1)] ^= 1;
    return len;
}

static size_t graft_place(uint8_t *item, size_t len) {
    span place = place_in(len);
    zk_bytes donor = real_bytes(len);
    size_t from = one_in(2) ? place.start : field_of(donor.len).start;
    if (from < donor.len) memcpy(item + place.start, donor.data + from, zk_min(place.len, donor.len - from));
    return len;
}

static size_t resize_item(uint8_t *item, size_t len) {
    if (one_in(4)) return place_in(len).start;
    size_t room = len + 1 + below(one_in(4) ? MOST_GROWTH_BYTES : 8);
    return LLVMFuzzerMutate(item, len, room);
}

static draft_call *any_call(draft *input) {
    return &input->calls[one_in(2) ? input->count - 1 : below(input->count)];
}

/* The first item of a step or of a new role is a name, which is mostly left alone. */
static zk_bytes *any_item(draft_call *call) {
    bool keeps_name = call->operation != 'l' && !one_in(32);
    if (call->count <= keeps_name) return NULL;
    if (call->operation == 'c' && call->count > 1 && one_in(2)) return &call->items[1];
    return &call->items[keeps_name + below(call->count - keeps_name)];
}

/* The mutations of an input. Each returns false if it does not apply. */

static bool alter_item(draft *input) {
    static size_t (*const ALTERATIONS[])(uint8_t *, size_t) = {
        scramble_place, scramble_place, scramble_place, fill_place, fill_place, graft_place, resize_item,
    };
    static uint8_t altered[MOST_INPUT_BYTES + MOST_GROWTH_BYTES];
    zk_bytes *item = any_item(any_call(input));
    if (item == NULL || item->len > MOST_INPUT_BYTES) return false;
    memcpy(altered, item->data, item->len);
    *item = zk_view(altered, ALTERATIONS[below(ZK_COUNT(ALTERATIONS))](altered, item->len));
    return true;
}

static bool replace_item(draft *input) {
    zk_bytes *item = any_item(any_call(input));
    if (item != NULL) *item = real_bytes(item->len);
    return item != NULL;
}

static bool change_item_count(draft *input) {
    draft_call *call = any_call(input);
    if (call->count == MOST_ITEMS || (call->count > 0 && one_in(2))) {
        call->count--;
    } else {
        call->items[call->count++] = real_bytes(below(SHORT_FIELD_BYTES));
    }
    return true;
}

static bool insert_call(draft *input, size_t at, draft_call call) {
    if (input->count == MOST_CALLS) return false;
    memmove(&input->calls[at + 1], &input->calls[at], (input->count++ - at) * sizeof call);
    input->calls[at] = call;
    return true;
}

/* What the real role was given next, so that an altered value that was accepted also gets used. */
static bool go_on(draft *input) {
    size_t next = recorded.moments[input->moment].next_call + input->count;
    return next < recorded.call_count && is_affordable(next) && insert_call(input, input->count, call_at(next));
}

static bool call_out_of_order(draft *input) {
    return insert_call(input, below(input->count + 1), call_at(moment_like(input)->next_call));
}

/* Reaches the steps that no recording has. */
static bool invent_call(draft *input) {
    const zk_role_type *type = recorded.moments[input->moment].type;
    if (type == NULL) type = any_moment()->type;
    if (type == NULL) return false;
    const zk_step_type *step = &type->steps[below(type->step_count)];
    draft_call call = {
        's', 1 + step->min_inputs + below(1U + step->max_inputs - step->min_inputs), {zk_text(step->name)}};
    for (size_t i = 1; i < call.count; i++) call.items[i] = real_bytes(below(SHORT_FIELD_BYTES));
    return insert_call(input, input->count, call);
}

static bool drop_call(draft *input) {
    if (input->count == 1) return false;
    size_t at = below(input->count--);
    memmove(&input->calls[at], &input->calls[at + 1], (input->count - at) * sizeof(draft_call));
    return true;
}

static bool move_in_time(draft *input) {
    input->moment = (size_t)(moment_like(input) - recorded.moments);
    return true;
}

static bool start_afresh(draft *input) {
    const moment *start = any_moment();
    *input = (draft){.moment = (size_t)(start - recorded.moments), .count = 1, .calls = {call_at(start->next_call)}};
    alter_item(input);
    return true;
}

/* A new role loads what this one would save, and takes its calls. */
static bool restart_from_state(draft *input) {
    const moment *start = &recorded.moments[input->moment];
    if (start->saved.len == 0 || input->calls[0].operation != 's') return false;
    input->moment = start->when_new;
    return insert_call(input, 0, (draft_call){'l', 1, {start->saved}});
}

static bool run_out_of_memory(draft *input) {
    input->failing_allocation = input->failing_allocation > 0 ? 0 : (uint8_t)(1 + below(one_in(4) ? 32 : 6));
    return true;
}

static const struct {
    size_t percent;
    bool (*apply)(draft *input);
} MUTATIONS[] = {
    {48, alter_item},       {12, start_afresh},      {8, go_on},
    {6, replace_item},      {6, call_out_of_order},  {5, drop_call},
    {4, move_in_time},      {4, restart_from_state}, {3, invent_call},
    {2, change_item_count}, {2, run_out_of_memory},
};

static bool mutate_once(draft *input) {
    size_t which = 0;
    for (size_t roll = below(100); roll >= MUTATIONS[which].percent; which++) roll -= MUTATIONS[which].percent;
    return MUTATIONS[which].apply(input);
}

static draft read_draft(zk_bytes bytes) {
    draft input = {0};
    if (bytes.len >= INPUT_HEADER_BYTES) {
        input.moment = zk_load_le16(bytes.data) % recorded.moment_count;
        input.failing_allocation = bytes.data[2];
        zk_skip(&bytes, INPUT_HEADER_BYTES);
    }
    framed_call call;
    while (input.count < MOST_CALLS && take_call(&bytes, &call)) input.calls[input.count++] = split_call(call);
    if (input.count == 0) input.calls[input.count++] = call_at(recorded.moments[input.moment].next_call);
    return input;
}

static size_t request_bytes(const draft_call *call) {
    size_t len = 0;
    for (size_t i = 0; i < call->count; i++) len += 4 + call->items[i].len;
    return len;
}

static uint8_t *put_number(uint8_t *out, size_t number, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) *out++ = (uint8_t)(number >> CHAR_BIT * i);
    return out;
}

/* Calls that do not fit are left out. */
static size_t write_draft(uint8_t *out, size_t room, const draft *input) {
    uint8_t *at = put_number(put_number(out, input->moment, 2), input->failing_allocation, 1);
    for (const draft_call *call = input->calls; call < input->calls + input->count; call++) {
        if ((size_t)(at - out) + CALL_HEADER_BYTES + request_bytes(call) > room) break;
        at = put_number(put_number(at, call->operation, 2), request_bytes(call), 4);
        for (const zk_bytes *item = call->items; item < call->items + call->count; item++) {
            at = put_number(at, item->len, 4);
            if (item->len > 0) memcpy(at, item->data, item->len);
            at += item->len;
        }
    }
    return (size_t)(at - out);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    static uint8_t written[MOST_INPUT_BYTES];
    dice = seed;
    if (max_size < INPUT_HEADER_BYTES || one_in(50)) return LLVMFuzzerMutate(data, size, max_size); /* the framing */
    draft input = read_draft(zk_view(data, size));
    while (!mutate_once(&input)) continue;
    size_t len = write_draft(written, zk_min(max_size, sizeof written), &input);
    memcpy(data, written, len);
    return len;
}
