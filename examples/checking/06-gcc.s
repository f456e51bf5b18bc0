	.cpu cortex-m4
	.arch armv7e-m
	.fpu softvfp
	.text
	.align	1
	.p2align 2,,3
	.global	record
	.syntax unified
	.thumb
	.thumb_func
	.type	record, %function
record:
	push	{r4}
	ldr	r4, .L5
	ldrd	r3, r2, [r4]
	adds	r3, r3, #1
	cmp	r2, r1
	str	r3, [r4]
	it	cc
	strcc	r1, [r4, #4]
	strd	r1, r3, [r0]
	pop	{r4}
	bx	lr
.L6:
	.align	2
.L5:
	.word	.LANCHOR0
	.size	record, .-record
	.global	highest
	.global	readings
	.bss
	.align	2
	.set	.LANCHOR0,. + 0
	.type	readings, %object
	.size	readings, 4
readings:
	.space	4
	.type	highest, %object
	.size	highest, 4
highest:
	.space	4
