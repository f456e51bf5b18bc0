hash.o:     file format elf32-littlearm

Disassembly of section .text:

00000000 <hash>:
   0:	b510      	push	{r4, lr}
   2:	4603      	mov	r3, r0
   4:	4401      	add	r1, r0
   6:	4a05      	ldr	r2, [pc, #20]	@ (1c <hash+0x1c>)
   8:	4805      	ldr	r0, [pc, #20]	@ (20 <hash+0x20>)
   a:	428b      	cmp	r3, r1
   c:	d100      	bne.n	10 <hash+0x10>
   e:	bd10      	pop	{r4, pc}
  10:	f813 4b01 	ldrb.w	r4, [r3], #1
  14:	4060      	eors	r0, r4
  16:	4350      	muls	r0, r2
  18:	e7f7      	b.n	a <hash+0xa>
  1a:	bf00      	nop
  1c:	01000193 	.word	0x01000193
  20:	811c9dc5 	.word	0x811c9dc5
