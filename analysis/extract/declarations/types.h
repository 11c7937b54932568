/* Layouts. */
#pragma once
#include "analysis/extract/declarations/collector.h"

Type *extract_type(Collector *collector, CXType written); /* never NULL */
void extract_ordered_fill(Collector *collector, CXCursor list_or_binding);
