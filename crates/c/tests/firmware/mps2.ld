/* qemu's mps2-an386, which has a Cortex-M4. */
MEMORY {
  FLASH : ORIGIN = 0, LENGTH = 4M
  RAM : ORIGIN = 0x20000000, LENGTH = 4M
}
INCLUDE sections.ld
