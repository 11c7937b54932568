/* What the CUDA runtime's calls do with the variables that they are given. */
#pragma once
#include "analysis/extract/libclang/cursors.h"
#include "analysis/facts/common.h"

Effects symbol_call_effects(CXCursor callee, uint32_t argument); /* 0 unless the call takes a symbol */
bool takes_device_pointers(CXCursor callee);                     /* cudaMemcpy, cudaMemset and their kin */
bool is_allocation(CXCursor callee);    /* it stores a pointer through its first argument */
bool looks_up_symbols(CXCursor callee); /* cuModuleGetGlobal and its kin */
