/* The calls that real roles were given, as scripts/fuzz/seeds.mjs writes them. They are played once, and each
 * role is captured at the moments that the recording marks. */
#pragma once

#include "calls.h"
#include "heap.h"

/* A recorded call's note is the status that it had, plus this if the moment before it is to be captured. */
enum { NOTE_MOMENT = 0x80 };

typedef struct {
    framed_call call;
    double seconds;
} recorded_call;

typedef struct {
    zk_slot *slot;
    const heap_image *heap;
    const zk_role_type *type; /* it is NULL before the role is created */
    size_t next_call;
    size_t when_new; /* the moment of the same role before its first step */
    zk_bytes saved;  /* its saved state, or empty */
} moment;

/* A message that some role wrote, with the end of each field. */
typedef struct {
    zk_bytes bytes;
    const zk_field *fields;
    size_t field_count;
} known_message;

typedef struct {
    recorded_call *calls;
    size_t call_count;
    moment *moments;
    size_t moment_count;
    known_message *messages;
    size_t message_count;
} recording;

/* Ends the program if the file cannot be read, or if a call no longer ends as it did. */
recording play_recording(const char *path);

/* The one that the target has played. */
extern recording recorded;
