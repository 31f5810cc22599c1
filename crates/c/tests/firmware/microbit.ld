/* Larger than a real micro:bit, as the Makefile tells qemu. */
MEMORY {
  FLASH : ORIGIN = 0, LENGTH = 512K
  RAM : ORIGIN = 0x20000000, LENGTH = 64K
}
SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) } > FLASH
  .rodata : { *(.rodata*) } > FLASH
  .data : { *(.data*) } > RAM
  .bss : { *(.bss*) . = ALIGN(4); statics_end = .; } > RAM
  /DISCARD/ : { *(.ARM.exidx*) }
}
stack_top = ORIGIN(RAM) + LENGTH(RAM);
