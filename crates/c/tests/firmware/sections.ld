/* qemu loads each section where it runs. */
SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) } > FLASH
  .rodata : { *(.rodata*) } > FLASH
  .data : { *(.data*) } > RAM
  .bss : { *(.bss*) . = ALIGN(4); statics_end = .; } > RAM
  /DISCARD/ : { *(.ARM.exidx*) }
}
stack_top = ORIGIN(RAM) + LENGTH(RAM);
