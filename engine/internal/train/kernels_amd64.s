//go:build !purego

#include "textflag.h"

#define ROW_BYTES 1024

// ONES fills Y15 with 1.0.
#define ONES \
	MOVL         $0x3f800000, AX; \
	VMOVD        AX, X15; \
	VBROADCASTSS X15, Y15

#define ADD(OFFSET) \
	VMOVUPS OFFSET(DI), Y0; \
	VADDPS  OFFSET(SI), Y0, Y0; \
	VMOVUPS Y0, OFFSET(DI)

TEXT ·addVector(SB), NOSPLIT, $0-16
	MOVQ to+0(FP), DI
	MOVQ from+8(FP), SI
	LEAQ ROW_BYTES(DI), CX

next:
	ADD(0); ADD(32); ADD(64); ADD(96); ADD(128); ADD(160); ADD(192); ADD(224)
	ADDQ $256, DI
	ADDQ $256, SI
	CMPQ DI, CX
	JNE  next
	VZEROUPPER
	RET

TEXT ·activateVector(SB), NOSPLIT, $0-24
	MOVQ   sums+0(FP), DI
	MOVQ   output+8(FP), SI
	MOVQ   partial+16(FP), DX
	ONES
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	XORQ   AX, AX

next:
	VMAXPS  (DI)(AX*1), Y1, Y2
	VMINPS  Y15, Y2, Y2
	VMOVUPS Y2, (DI)(AX*1)
	VMULPS  Y2, Y2, Y2
	VMULPS  (SI)(AX*1), Y2, Y2
	VADDPS  Y2, Y0, Y0
	ADDQ    $32, AX
	CMPQ    AX, $ROW_BYTES
	JNE     next
	VMOVUPS Y0, (DX)
	VZEROUPPER
	RET

TEXT ·differentiateVector(SB), NOSPLIT, $0-28
	MOVQ         units+0(FP), DI
	MOVQ         output+8(FP), SI
	MOVQ         outputGradient+16(FP), DX
	VBROADCASTSS miss+24(FP), Y0
	ONES
	XORQ         AX, AX

next:
	VMOVUPS (DI)(AX*1), Y1
	VMULPS  Y0, Y1, Y2
	VMULPS  Y1, Y2, Y3
	VADDPS  (DX)(AX*1), Y3, Y3
	VMOVUPS Y3, (DX)(AX*1)
	VADDPS  Y2, Y2, Y2
	VMULPS  (SI)(AX*1), Y2, Y2
	VCMPPS  $1, Y15, Y1, Y1
	VANDPS  Y1, Y2, Y2
	VMOVUPS Y2, (DI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, $ROW_BYTES
	JNE     next
	VZEROUPPER
	RET
