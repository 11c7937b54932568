/* Building an object in place: braced lists, constructors and closures. */
#pragma once
#include "analysis/extract/lower/builder.h"

void initialize_object(Builder *builder, Syntax *initializer, Location target);
/* A base or a member that no initializer names. */
void initialize_part(Builder *builder, Part part, Location whole);
Location location_of_part(Builder *builder, Part part, Location whole);
