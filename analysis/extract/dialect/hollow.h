/* Where a device pass follows, the host pass has no use for the instances of kernel templates, and those are
 * most of its cost. So it is given texts in which their bodies are discarded statements: parsed, and not
 * instantiated. No offset moves. */
#pragma once
#include "analysis/extract/dialect/respell.h"
#include "analysis/extract/parse/pass.h"

/* Fills the job's `hollowed` and `hollow_bodies`, if one of the files may ask for a device pass. */
void hollow_kernel_templates(Respelling *respelling, Paths files);
/* The braces were matched by their text. This shows that clang matched them alike. */
void verify_hollow_bodies(Pass *pass, Spans definitions);
