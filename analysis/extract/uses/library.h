/* A library's function has no summary, so its name and its parameter's type must tell what it does. */
#pragma once
#include "analysis/extract/uses/tree.h"

/* To the object that the argument is, or points to. */
Effects library_effects(const Node *call, uint32_t argument, Sides sides);
