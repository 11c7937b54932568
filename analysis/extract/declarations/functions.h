/* Functions and their execution spaces. */
#pragma once
#include "analysis/extract/declarations/collector.h"

/* NULL for a library's or a compiler-made function. Queues its body. */
Function *extract_function(Collector *collector, CXCursor declaration);
void extract_signature_again(Collector *collector, CXCursor declaration, Function *function); /* its types */
