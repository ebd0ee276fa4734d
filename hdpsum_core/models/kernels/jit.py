"""How the samplers are compiled, and their machine code kept between runs."""

import hashlib
from collections.abc import Callable
from functools import partial
from importlib import resources
from pathlib import Path
from typing import Any

import numba

# Without numba's runtime a kernel counts no references, and cannot allocate.
_compile: Any = partial(numba.njit, _nrt=False, error_model="numpy", no_cfunc_wrapper=True)


def _fingerprint() -> str:
    """numba's cache sees an edit to a kernel's own file, but none to the files that it calls into."""
    sources = sorted(file.read_bytes() for file in resources.files(__package__).iterdir() if file.name.endswith(".py"))
    return hashlib.sha256(repr((sources, numba.config.BOUNDSCHECK)).encode()).hexdigest()[:12]  # type: ignore[attr-defined]


_FINGERPRINT = _fingerprint()


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that Python calls, and cache it on disk wherever numba finds a writable folder."""
    function.__qualname__ += f"_{_FINGERPRINT}"
    try:
        cached = _compile(cache=True)(function)
        Path(cached.stats.cache_path).mkdir(parents=True, exist_ok=True)  # unchecked by numba for code in a zip
    except (RuntimeError, OSError):
        return _compile()(function)
    return cached


def step(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a part of an inner loop, to be inlined."""
    return _compile(forceinline=True, no_cpython_wrapper=True)(function)


def routine(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that only kernels call, and that is too large or too rare to inline."""
    return _compile(forceinline=False, no_cpython_wrapper=True)(function)
