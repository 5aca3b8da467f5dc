/* The libFuzzer target of every module. An input picks a moment in the life of a real role, and gives that role
 * calls of its own. ATTESTLAB_RECORDING names the recording.
 *
 * All limits are in processor time, so that a busy or paused machine causes no finding and no false progress. */
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

#include "recording.h"

/* A call that reports progress can be cancelled, and here it is. One that stays silent for so long hangs. */
static const double CANCEL_AFTER_SECONDS = 1;
enum { HANG_SECONDS = 120 };

static jmp_buf cancelled;
static bool is_playing_input;
static double input_start;

static double fuzzing_start;
static double last_report;
static unsigned long executions;

bool zk_check_is_disabled(const char *name) {
    return false;
}

static bool is_overdue(void) {
    return is_playing_input && processor_seconds() - input_start > CANCEL_AFTER_SECONDS;
}

void zk_mark(const char *part, uint32_t done, uint32_t total) {
    if (part == NULL && is_overdue()) longjmp(cancelled, 1);
}

static void on_hang(int number) {
    abort();
}

static void watch_for_hang(time_t seconds) {
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

static void play_input(const uint8_t header[INPUT_HEADER_BYTES], zk_bytes calls) {
    const moment *start = &recorded.moments[zk_load_le16(header) % recorded.moment_count];
    heap_restore(start->heap);
    heap_fail_at(header[2]);
    framed_call call;
    for (unsigned made = 0; made < MOST_CALLS && !is_overdue() && take_call(&calls, &call); made++) {
        make_call(start->slot, call);
    }
    make_call(start->slot, (framed_call){.operation = 'v'});
    zk_destroy(start->slot);
    demand(heap_is_empty(), "a destroyed role leaves no block behind");
}

/* scripts/fuzz/campaign.mjs reads these lines. The time of the recording is left out. */
static void report_progress(void) {
    executions++;
    double now = processor_seconds();
    if (now - last_report < 1) return;
    last_report = now;
    (void)fprintf(stderr, "progress: %.1f %lu\n", now - fuzzing_start, executions);
}

int LLVMFuzzerInitialize(const int *argc, char **const *argv) {
    recorded = play_recording(getenv("ATTESTLAB_RECORDING"));
    (void)signal(SIGVTALRM, on_hang);
    fuzzing_start = processor_seconds();
    (void)fprintf(stderr, "Captured %zu moments in %.1f s.\n", recorded.moment_count, fuzzing_start);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < INPUT_HEADER_BYTES) return 0;
    input_start = processor_seconds();
    is_playing_input = true;
    watch_for_hang(HANG_SECONDS);
    if (setjmp(cancelled) == 0) play_input(data, zk_view(data + INPUT_HEADER_BYTES, size - INPUT_HEADER_BYTES));
    watch_for_hang(0);
    is_playing_input = false;
    report_progress();
    return 0;
}
