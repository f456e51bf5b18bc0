//! What a CPU can execute, as a set of architecture features.

mod names;

lanestep_arm_common::features! {
    0 FP "floating point (+fp-armv8)";
    1 NEON "NEON (+neon)" => FP;
    2 FULL_FP16 "half-precision arithmetic (+fullfp16)" => FP;
    3 FP16_FML "widening half-precision multiplies (+fp16fml)" => FULL_FP16 NEON;
    4 BF16 "bfloat16 (+bf16)" => NEON;
    5 DOT_PRODUCT "dot products (+dotprod)" => NEON;
    6 I8MM "8-bit matrix multiplies (+i8mm)" => NEON;
    7 RDM "rounding multiply-accumulates (+rdm)" => NEON;
    8 COMPLEX "complex numbers (+complxnum)" => NEON;
    9 JS_CONVERT "JavaScript's conversion (+jsconv)" => FP;
    10 ROUND_TO_INTEGER "rounding to a sized integer (+fptoint)" => FP;
    11 FLAG_M "flag manipulation (+flagm)";
    12 FLAG_M2 "conversion of float flags (+altnzcv)";
    13 CRC "the CRC extension (+crc)";
    14 AES "the AES instructions (+aes)" => NEON;
    15 SHA2 "the SHA-1 and SHA-256 instructions (+sha2)" => NEON;
    16 SHA3 "the SHA-512 and SHA-3 instructions (+sha3)" => SHA2;
    17 SM4 "the SM3 and SM4 instructions (+sm4)" => NEON;
    18 LSE "LSE atomics (+lse)";
    19 LSE2 "indivisible pairs (+lse2)";
    20 LSE128 "128-bit LSE atomics (+lse128)" => LSE;
    21 RCPC "weaker acquiring loads (+rcpc)";
    22 RCPC_OFFSET "ordered accesses with an offset (+rcpc-immo)" => RCPC;
    23 PAUTH "pointer authentication (+pauth)";
    24 CSSC "the common short sequences (+cssc)";
}
