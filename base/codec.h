/* A compact binary form for plain data. One function describes a struct for both directions: it calls
 * codec_* on each field, which writes the field when encoding and fills it when decoding.
 * Decoding is safe on any bytes: after a fault `failed` is set, and every field reads as zero or "". */
#pragma once
#include "base/buffer.h"
#include "base/list.h"
#include "base/map.h"
#include "base/path.h"

typedef struct {
  Buffer *output; /* NULL when decoding */
  const uint8_t *input, *input_end;
  Arena *arena;     /* owns what is decoded */
  const char *root; /* paths below it are stored relative, so that they survive a move; may be NULL */
  bool failed;
  bool omits_places; /* for a hash of what is said, wherever it stands; it cannot be decoded */

  /* Private: each string and path is stored once. */
  Arena scratch;
  Map numbers;
  Strings seen;
} Codec;

typedef struct {
  const char *bytes;
  size_t length;
} Bytes;

Codec codec_encoder(Buffer *output, const char *root);
Codec codec_decoder(Arena *arena, const void *bytes, size_t length, const char *root);
bool codec_finish(Codec *codec); /* releases it; false if decoding failed or left bytes over */

uint64_t codec_unsigned(Codec *codec, uint64_t value,
                        uint64_t largest); /* returns what was written or read */
void codec_signed(Codec *codec, int64_t *value);
void codec_hash(Codec *codec, Hash *hash);
void codec_string(Codec *codec, const char **string);          /* never NULL once decoded */
void codec_optional_string(Codec *codec, const char **string); /* keeps NULL */
void codec_path(Codec *codec, Path *path);                     /* keeps NULL */
void codec_bytes(Codec *codec, Bytes *bytes);
void codec_bits(Codec *codec, bool *const *flags); /* up to a NULL; see CODEC_BITS */
void codec_strings(Codec *codec, Strings *strings);
void *codec_items(Codec *codec, void *items, uint32_t *count, size_t item_size);

/* An unsigned integer or an enum from 0 to `largest`. */
#define CODEC_UPTO(codec, field, largest)                                                                    \
  ((field) = (__typeof__(field))codec_unsigned(codec, (uint64_t)(field), largest))
#define CODEC_U32(codec, field) CODEC_UPTO(codec, field, UINT32_MAX)
#define CODEC_BOOL(codec, field) CODEC_UPTO(codec, field, 1)

/* A list's length and storage. Describe the items next. */
#define CODEC_LENGTH(codec, list)                                                                            \
  ((list).items = (__typeof__((list).items))codec_items(codec, (void *)(list).items, &(list).count,          \
                                                        sizeof(__typeof__(*(list).items))))

/* Several bools, by their addresses, in one number. */
#define CODEC_BITS(codec, ...) codec_bits(codec, (bool *const[]){__VA_ARGS__, NULL})
