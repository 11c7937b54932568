/* The CUDA runtime's calls that take a symbol or a device pointer, and where their arguments stand. */
#pragma once
#include "analysis/extract/clang.h"
#include "analysis/facts/common.h"

enum { NO_ARGUMENT = -1 };

typedef struct {
  const char *names; /* space-separated */
  Effects effect;    /* on the symbol */
  int symbol, other, count, offset, kind;
} SymbolCall;

const SymbolCall *find_symbol_call(CXCursor callee); /* NULL if it is none of them */
bool takes_device_pointers(CXCursor callee);         /* cudaMemcpy, cudaMemset and their kin */
