/* A unit is read for its first architecture. Each other one that takes other branches gets a variant: a unit
 * that stands in for the first in a program of its own. */
#pragma once
#include "analysis/project/project.h"

void add_variants(Project *project);
