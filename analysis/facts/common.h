/* Words that all facts share. */
#pragma once
#include "analysis/source/span.h"

typedef struct Facts Facts;
typedef struct Type Type;
typedef struct Variable Variable;
typedef struct Function Function;

/* The hash of a USR. Equal in two units for one external entity; an internal one also needs its unit. */
typedef Hash Id;

/* nvcc compiles a CUDA unit twice. A fact's sides say which of the two compiles it holds in. */
enum { SIDE_HOST = 1, SIDE_DEVICE = 2, SIDE_BOTH = 3 };
typedef uint8_t Sides;

enum { UNKNOWN = -1 }; /* a size, offset or count that could not be computed */

/* What code does with an object. */
enum {
  EFFECT_READ = 1 << 0,
  EFFECT_WRITE = 1 << 1,
  EFFECT_ESCAPE = 1 << 2,   /* its address goes where we cannot follow */
  EFFECT_UPLOAD = 1 << 3,   /* the symbol of cudaMemcpyToSymbol and its kin */
  EFFECT_DOWNLOAD = 1 << 4, /* the symbol of cudaMemcpyFromSymbol and its kin */
  EFFECT_LOCATE = 1 << 5,   /* cudaGetSymbolAddress: anything may happen through the result */
  EFFECT_MEASURE = 1 << 6,  /* cudaGetSymbolSize */
  EFFECT_POINTER = 1 << 7,  /* its address goes to cudaMemcpy, cudaMemset or a kernel */
  EFFECT_ALL = (1 << 8) - 1,
  EFFECTS_THAT_MAY_WRITE = EFFECT_WRITE | EFFECT_ESCAPE | EFFECT_UPLOAD | EFFECT_LOCATE | EFFECT_POINTER,
};
typedef uint32_t Effects;

typedef struct {
  Span name;
  Span extent; /* without the closing semicolon */
  Span value;  /* the written initializer, or the body */
  bool is_definition;
  Sides sides; /* the passes that see it */
} Declaration;
typedef LIST(Declaration) Declarations; /* never empty */

const Declaration *definition_in(Declarations declarations); /* NULL if there is none */
Span principal_span(Declarations declarations);              /* the definition's name, else the first one's */
void codec_declarations(Codec *codec, Declarations *declarations);

/* References to records of the same Facts. All keep NULL. */
void codec_type_reference(Codec *codec, const Facts *facts, Type **type);
void codec_variable_reference(Codec *codec, const Facts *facts, Variable **variable);
void codec_function_reference(Codec *codec, const Facts *facts, Function **function);
