"""Four kernels in Triton, and what it compiles them to. `cargo xtask oracle --record triton` runs this."""

import os
import pathlib
import re
import sys

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def gemm(a, b, c, depth, M: tl.constexpr, N: tl.constexpr, K: tl.constexpr):
    """c = a b, where a is M by depth and b is depth by N, in steps of K."""
    rows, columns, inner = tl.arange(0, M), tl.arange(0, N), tl.arange(0, K)
    total = tl.zeros((M, N), tl.float32)
    for start in range(0, depth, K):
        left = tl.load(a + rows[:, None] * depth + start + inner[None, :])
        right = tl.load(b + (start + inner[:, None]) * N + columns[None, :])
        total = tl.dot(left, right, total)
    tl.store(c + rows[:, None] * N + columns[None, :], total.to(tl.float16))


@triton.jit
def softmax(x, y, width, BLOCK: tl.constexpr):
    """One row for each workgroup."""
    columns = tl.arange(0, BLOCK)
    at = tl.program_id(0) * width + columns
    row = tl.load(x + at, columns < width, float("-inf"))
    weights = tl.exp(row - tl.max(row, 0))
    tl.store(y + at, weights / tl.sum(weights, 0), columns < width)


@triton.jit
def layer_norm(x, gain, bias, y, width, BLOCK: tl.constexpr):
    """One row for each workgroup."""
    columns = tl.arange(0, BLOCK)
    at, inside = tl.program_id(0) * width + columns, columns < width
    row = tl.load(x + at, inside, 0.0)
    centred = tl.where(inside, row - tl.sum(row, 0) / width, 0.0)
    scale = 1 / tl.sqrt(tl.sum(centred * centred, 0) / width + 1e-5)
    tl.store(y + at, centred * scale * tl.load(gain + columns, inside) + tl.load(bias + columns, inside), inside)


@triton.jit
def attention(q, k, v, out, keys, M: tl.constexpr, N: tl.constexpr, D: tl.constexpr):
    """softmax(q k' / 4) v for M queries, taking N keys at a time and rescaling what it has so far."""
    rows, columns, features = tl.arange(0, M), tl.arange(0, N), tl.arange(0, D)
    queries = tl.load(q + rows[:, None] * D + features[None, :])
    greatest = tl.full((M,), float("-inf"), tl.float32)
    total = tl.zeros((M,), tl.float32)
    mixed = tl.zeros((M, D), tl.float32)
    for start in range(0, keys, N):
        at = (start + columns[:, None]) * D + features[None, :]
        scores = tl.dot(queries, tl.trans(tl.load(k + at))) * 0.25
        new_greatest = tl.maximum(greatest, tl.max(scores, 1))
        weights = tl.exp(scores - new_greatest[:, None])
        shrink = tl.exp(greatest - new_greatest)
        total = total * shrink + tl.sum(weights, 1)
        mixed = tl.dot(weights.to(tl.float16), tl.load(v + at), mixed * shrink[:, None])
        greatest = new_greatest
    tl.store(out + rows[:, None] * D + features[None, :], (mixed / total[:, None]).to(tl.float16))


KERNELS = [
    (gemm, ["*fp16"] * 3 + ["i32"], {"M": 32, "N": 32, "K": 32}),
    (softmax, ["*fp32"] * 2 + ["i32"], {"BLOCK": 256}),
    (layer_norm, ["*fp32"] * 4 + ["i32"], {"BLOCK": 256}),
    (attention, ["*fp16"] * 4 + ["i32"], {"M": 32, "N": 32, "D": 32}),
]
OPTIONS = {"num_warps": 2, "enable_fp_fusion": True}
WAVE_SIZES = {"gfx942": 64, "gfx1100": 32, "gfx1201": 32}


def without_comments(text):
    lines = (re.sub(r"\s*;.*", "", line) for line in text.splitlines())
    return "".join(f"{line}\n" for line in lines if line)


def main(folder):
    os.environ["TRITON_DISABLE_LINE_INFO"] = "1"
    for kernel, types, constants in KERNELS:
        signature = dict(zip(kernel.arg_names, types)) | dict.fromkeys(constants, "constexpr")
        aligned = {(index,): [["tt.divisibility", 16]] for index in range(len(types))}
        for gpu, wave_size in WAVE_SIZES.items():
            source = ASTSource(kernel, signature, constants, aligned)
            compiled = triton.compile(source, GPUTarget("hip", gpu, wave_size), OPTIONS)
            for extension, stage in [("ll", "llir"), ("s", "amdgcn")]:
                (folder / f"{kernel.__name__}-{gpu}.{extension}").write_text(without_comments(compiled.asm[stage]))


if __name__ == "__main__":
    main(pathlib.Path(sys.argv[1]))
