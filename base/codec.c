#include "base/codec.h"

#include "base/strings.h"

Codec codec_encoder(Buffer *output, const char *root) {
  return (Codec){.output = output, .root = root};
}

Codec codec_decoder(Arena *arena, const void *bytes, size_t length, const char *root) {
  const uint8_t *input = bytes ? bytes : (const void *)"";
  return (Codec){.input = input, .input_end = input + length, .arena = arena, .root = root};
}

bool codec_finish(Codec *codec) {
  arena_release(&codec->scratch);
  return !codec->failed && codec->input == codec->input_end;
}

static uint64_t give_up(Codec *codec) {
  codec->failed = true;
  codec->input = codec->input_end;
  return 0;
}

static size_t bytes_left(const Codec *codec) {
  return (size_t)(codec->input_end - codec->input);
}

uint64_t codec_unsigned(Codec *codec, uint64_t value, uint64_t largest) {
  if (codec->output) {
    uint8_t groups[10];
    size_t count = 0;
    uint64_t rest = value;
    for (; rest >= 0x80; rest >>= 7)
      groups[count++] = (uint8_t)(rest | 0x80);
    groups[count++] = (uint8_t)rest;
    buffer_append(codec->output, groups, count);
    return value;
  }
  value = 0;
  for (int shift = 0; shift < 64 && bytes_left(codec); shift += 7) {
    uint8_t group = *codec->input++;
    value |= (uint64_t)(group & 0x7F) << shift;
    if (group < 0x80)
      return value <= largest ? value : give_up(codec);
  }
  return give_up(codec);
}

void codec_signed(Codec *codec, int64_t *value) {
  uint64_t doubled = (uint64_t)*value << 1;
  uint64_t folded = codec_unsigned(codec, *value < 0 ? ~doubled : doubled, UINT64_MAX);
  *value = (int64_t)(folded & 1 ? ~(folded >> 1) : folded >> 1);
}

void codec_hash(Codec *codec, Hash *hash) {
  if (codec->output) {
    buffer_append(codec->output, hash, sizeof *hash);
  } else if (bytes_left(codec) < sizeof *hash) {
    *hash = give_up(codec);
  } else {
    memcpy(hash, codec->input, sizeof *hash);
    codec->input += sizeof *hash;
  }
}

/* Whatever is counted takes a byte or more, which bounds what damaged input can make us allocate. */
static size_t codec_count(Codec *codec, size_t count) {
  count = codec_unsigned(codec, count, UINT32_MAX);
  return codec->output || count <= bytes_left(codec) ? count : give_up(codec);
}

void codec_bytes(Codec *codec, Bytes *bytes) {
  bytes->length = codec_count(codec, bytes->length);
  if (codec->output) {
    buffer_append(codec->output, bytes->bytes, bytes->length);
  } else {
    bytes->bytes = arena_strndup(codec->arena, (const char *)codec->input, bytes->length);
    codec->input += bytes->length;
  }
}

void *codec_items(Codec *codec, void *items, uint32_t *count, size_t item_size) {
  *count = (uint32_t)codec_count(codec, *count);
  return codec->output || !*count ? items : arena_alloc(codec->arena, *count * item_size);
}

/* A string is 0 for NULL, 1 and its bytes the first time, and its place in `seen` plus 2 after that. */
enum { STRING_NULL, STRING_NEW, STRING_SEEN };

static void encode_string(Codec *codec, const char *string, Hash key) {
  const uint32_t *known = string ? map_get(&codec->numbers, key) : NULL;
  codec_unsigned(codec, !string ? STRING_NULL : known ? *known : STRING_NEW, 0);
  if (!string || known)
    return;
  uint32_t *number = NEW(&codec->scratch, uint32_t);
  *number = codec->numbers.count + STRING_SEEN;
  map_put(&codec->scratch, &codec->numbers, key, number);
  codec_bytes(codec, &(Bytes){string, strlen(string)});
}

static const char *decode_string(Codec *codec, bool is_path) {
  uint64_t number = codec_unsigned(codec, 0, codec->seen.count + STRING_SEEN - 1);
  if (number != STRING_NEW)
    return number == STRING_NULL ? NULL : codec->seen.items[number - STRING_SEEN];
  Bytes bytes = {0};
  codec_bytes(codec, &bytes);
  const char *string = bytes.bytes;
  if (is_path)
    string = path_intern(codec->root ? path_join(&codec->scratch, codec->root, string) : string);
  PUSH(&codec->scratch, codec->seen, string);
  return string;
}

void codec_optional_string(Codec *codec, const char **string) {
  if (codec->output)
    encode_string(codec, *string, hash_string(*string));
  else
    *string = decode_string(codec, false);
}

void codec_string(Codec *codec, const char **string) {
  codec_optional_string(codec, string);
  if (!codec->output && !*string)
    *string = "";
}

void codec_path(Codec *codec, Path *path) {
  if (codec->output)
    encode_string(codec, *path && codec->root ? path_display(codec->root, *path) : *path, POINTER_KEY(*path));
  else
    *path = decode_string(codec, true);
}

void codec_strings(Codec *codec, Strings *strings) {
  CODEC_LENGTH(codec, *strings);
  EACH_REF (string, *strings)
    codec_string(codec, string);
}

void codec_bits(Codec *codec, bool *const *flags) {
  uint32_t bits = 0;
  for (uint32_t i = 0; flags[i]; i++)
    bits |= (uint32_t)*flags[i] << i;
  CODEC_U32(codec, bits);
  for (uint32_t i = 0; flags[i]; i++)
    *flags[i] = bits >> i & 1;
}
