/* The program and its constants lie in flash. RAM has the static data, then the heap, and the stack at its end. */
MEMORY {
    flash (rx) : ORIGIN = 0x10000000, LENGTH = 2M
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 264K
}

ENTRY(start)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) } > flash
    .rodata : { *(.rodata*) . = ALIGN(8); } > flash
    .data : { data_start = .; *(.data*) . = ALIGN(8); data_end = .; } > ram AT > flash
    .bss : { *(.bss*) *(COMMON) . = ALIGN(8); heap_start = .; } > ram
    /DISCARD/ : { *(.ARM.exidx*) }

    data_in_flash = LOADADDR(.data);
    stack_start = ORIGIN(ram) + LENGTH(ram);
}
