#include "analysis/source/span.h"

#include <string.h>

bool span_equal(Span a, Span b) {
  return a.path == b.path && a.begin == b.begin && a.end == b.end;
}

bool span_contains(Span outer, Span inner) {
  return outer.path && outer.path == inner.path && outer.begin <= inner.begin && inner.end <= outer.end;
}

bool span_touches(Span span, Path path, uint32_t offset) {
  return span_contains(span, (Span){.path = path, .begin = offset, .end = offset});
}

int span_compare(Span a, Span b) {
  if (a.path != b.path)
    return strcmp(a.path ? a.path : "", b.path ? b.path : "");
  return a.begin != b.begin ? ORDER(a.begin, b.begin) : ORDER(a.end, b.end);
}

Hash span_key(Span span) {
  return hash_combine(hash_combine(0, POINTER_KEY(span.path)), (uint64_t)span.begin << 32 | span.end);
}

void codec_span(Codec *codec, Span *span) {
  codec_path(codec, &span->path);
  if (!span->path || codec->omits_places)
    return;
  CODEC_U32(codec, span->begin);
  span->end =
      span->begin + (uint32_t)codec_unsigned(codec, span->end - span->begin, UINT32_MAX - span->begin);
  CODEC_BOOL(codec, span->in_macro);
}
