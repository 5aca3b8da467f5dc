#include "recording.h"

#include <stdio.h>
#include <stdlib.h>

recording recorded;

static void give_up(const char *reason) {
    (void)fprintf(stderr, "The recording %s. Record it again with npm run fuzz -- --record.\n", reason);
    exit(2);
}

/* Nothing here is ever freed. */
static void *resized(void *old, size_t size) {
    void *block = realloc(old, size);
    if (block == NULL) give_up("does not fit in memory");
    return block;
}

static void *lasting_copy(const zk_buffer *buffer) {
    void *copy = resized(NULL, buffer->len);
    memcpy(copy, buffer->data, buffer->len);
    return copy;
}

static zk_bytes read_file(const char *path) {
    FILE *file = path != NULL ? fopen(path, "rb") : NULL;
    if (file == NULL || fseek(file, 0, SEEK_END) != 0) give_up("cannot be opened");
    long len = ftell(file);
    if (len <= 0 || fseek(file, 0, SEEK_SET) != 0) give_up("is empty");
    uint8_t *data = resized(NULL, (size_t)len);
    if (fread(data, 1, (size_t)len, file) != (size_t)len) give_up("cannot be read");
    (void)fclose(file);
    return zk_view(data, (size_t)len);
}

static zk_bytes learn_message(recording *into, const zk_call *reply) {
    if (reply->message.len == 0) return zk_view(NULL, 0);
    into->messages = resized(into->messages, (into->message_count + 1) * sizeof(known_message));
    known_message *known = &into->messages[into->message_count++];
    known->bytes.data = lasting_copy(&reply->message);
    known->bytes.len = reply->message.len;
    known->fields = lasting_copy(&reply->fields);
    known->field_count = reply->fields.len / sizeof(zk_field);
    return known->bytes;
}

static void capture_moment(recording *into, zk_slot *slot) {
    size_t index = into->moment_count++;
    into->moments = resized(into->moments, into->moment_count * sizeof(moment));
    moment *now = &into->moments[index];
    *now = (moment){.slot = slot, .heap = heap_capture(), .type = slot->type, .next_call = into->call_count};
    now->when_new = slot->untouched || slot->type == NULL || index == 0 ? index : now[-1].when_new;
    if (make_call(slot, (framed_call){.operation = 'v'}) == ZK_OK) now->saved = learn_message(into, &slot->call);
}

static void play_call(recording *into, zk_slot *slot, framed_call call) {
    if (call.note & NOTE_MOMENT) capture_moment(into, slot);
    double start = processor_seconds();
    zk_status status = make_call(slot, call);
    into->calls = resized(into->calls, (into->call_count + 1) * sizeof(recorded_call));
    into->calls[into->call_count++] = (recorded_call){call, processor_seconds() - start};
    if (status != (zk_status)(call.note & ~NOTE_MOMENT)) give_up("does not fit today's sources");
    if (status == ZK_OK) learn_message(into, &slot->call);
}

recording play_recording(const char *path) {
    zk_bytes file = read_file(path);
    framed_call call;
    recording played = {0};
    zk_slot *slot = NULL;
    while (take_call(&file, &call)) {
        if (call.operation == 'c') {
            heap_restore(NULL);
            slot = zk_open();
        }
        if (slot == NULL) give_up("does not start with a role");
        play_call(&played, slot, call);
    }
    if (played.moment_count == 0 || played.message_count == 0) give_up("has no moment, or no message");
    return played;
}
