/* What the core runs after a reset. The symbols come from layout.ld. */
#include <string.h>

#include "contacts.h"

extern uint8_t data_in_flash[], data_start[], data_end[], heap_start[], stack_start[];

int main(void);

void start(void) {
    write_contact(CONTACT_HEAP_END, (uintptr_t)heap_start);
    memcpy(data_start, data_in_flash, (size_t)(data_end - data_start));
    memset(data_end, 0, (size_t)(heap_start - data_end));
    main();
}

__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*reset)(void);
} VECTORS = {stack_start, start};
