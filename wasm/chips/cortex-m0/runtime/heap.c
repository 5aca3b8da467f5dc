/* A heap that takes the first gap that fits, and says where it ends. Newlib's never shrinks, so one phase's peak would
 * count in every later one. */
#include <stdlib.h>
#include <string.h>

#include "contacts.h"

/* The blocks in use form a list, in the order of their addresses. */
typedef struct block {
    struct block *next;
    uint8_t *end;
} block;

/* The allocator's own calls need this much of the stack. */
enum { STACK_MARGIN = 256 };

extern uint8_t heap_start[];

static block before_first = {NULL, heap_start};

void *calloc(size_t count, size_t size) {
    if (size != 0 && count > INT32_MAX / size) return NULL;
    size_t needed = sizeof(block) + (count * size + 7) / 8 * 8;
    block *before = &before_first;
    while (before->next != NULL && (size_t)((uint8_t *)before->next - before->end) < needed) before = before->next;
    if (before->next == NULL) {
        if ((uintptr_t)__builtin_frame_address(0) - (uintptr_t)before->end < needed + STACK_MARGIN) return NULL;
        write_contact(CONTACT_HEAP_END, (uintptr_t)before->end + needed);
    }
    block *taken = (block *)before->end;
    *taken = (block){before->next, before->end + needed};
    before->next = taken;
    return memset(taken + 1, 0, needed - sizeof(block));
}

void free(void *memory) {
    if (memory == NULL) return;
    block *before = &before_first;
    while (before->next + 1 != memory) before = before->next;
    before->next = before->next->next;
    if (before->next == NULL) write_contact(CONTACT_HEAP_END, (uintptr_t)before->end);
}
