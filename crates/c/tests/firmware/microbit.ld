/* Larger than a real micro:bit, as the Makefile tells qemu. */
MEMORY {
  FLASH : ORIGIN = 0, LENGTH = 512K
  RAM : ORIGIN = 0x20000000, LENGTH = 64K
}
INCLUDE sections.ld
