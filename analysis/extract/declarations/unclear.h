/* Text that gave no facts, so that no rule takes its silence for absence. */
#pragma once
#include "analysis/extract/declarations/collector.h"

void add_unclear(Pass *pass, UnclearKind kind, Span span);
void extract_inactive_text(Pass *pass);
void extract_unclear_text(Collector *collector); /* after the declarations */
