/* A stretch of a file, in bytes. A zeroed Span is nowhere. */
#pragma once
#include "base/codec.h"
#include "base/path.h"

typedef struct {
  Path path;
  uint32_t begin, end;
  bool in_macro; /* an end comes out of a macro's body, so the span shows the macro's use and not the code */
} Span;
typedef LIST(Span) Spans;

bool span_equal(Span a, Span b);
bool span_contains(Span outer, Span inner);
bool span_touches(Span span, Path path, uint32_t offset); /* its end included, as a cursor's place is */
int span_compare(Span a, Span b);                         /* by path, then by place */
Hash span_key(Span span);                                 /* for a Map within this process */
void codec_span(Codec *codec, Span *span);
