/* A function of the workspace that the unit defines or uses, and the edges of the call graph.
 * Each instantiation and each lambda is a function of its own. */
#pragma once
#include "analysis/facts/common.h"

/* A reference or an address handed on to another function. */
typedef struct {
  Function *callee;
  uint32_t argument; /* its index, or ARGUMENT_THIS */
} Handover;

enum { ARGUMENT_THIS = 0xFFFF };

typedef struct {
  const char *name, *type_name;
  Type *type;      /* for kernels only */
  Effects effects; /* what the body itself does to the object behind a pointer or a reference */
  LIST(Handover) handovers;
} Parameter;

/* A relink reads the first fields of every function in the program, so they lie together. */
struct Function {
  uint32_t index;
  Sides sides; /* its execution space, by nvcc's rules; a kernel's is the device */
  Id id;
  bool is_kernel, is_external, is_inline, is_constexpr, is_virtual, is_lambda;
  bool is_instantiation, is_explicit_specialization;
  bool is_extern_c; /* of a kernel: its name is not mangled */
  bool is_used;     /* this unit calls, launches or names it */
  bool is_defined;  /* by one of `declarations`; set only in decoded facts */
  LIST(Parameter) parameters;
  Declarations declarations;
  const char *name, *qualified_name;
  const char *mangled_name; /* of a kernel, as clang has it; else NULL */
  Parameter this_object;
  /* Of an external function or a kernel, the workspace's structs that its signature names. */
  LIST(Id) interface;
  int64_t max_threads; /* from __launch_bounds__, else 0 */
};

typedef enum {
  CALL_DIRECT,
  CALL_LAUNCH,
  CALL_ADDRESS, /* named, and perhaps called from elsewhere */
  CALL_FUNCTOR, /* the operator() of an object that goes to Thrust or CUB */
} CallKind;

typedef struct {
  CallKind kind;
  Function *caller; /* NULL in the initializer of a global */
  Function *callee; /* never NULL */
  Span span;        /* the callee's name */
  Sides sides;
  bool is_dead; /* in a branch whose constant condition rules it out */
} Call;

/* The usual ones that nvcc has no device version of, by qualified name. */
bool is_host_only_library_function(const char *name);
bool is_maths_function(const char *name);        /* one of those that nvcc declares in every unit */
bool function_is_main(const Function *function); /* a definition of it, by any of its names */
/* NULL for an argument that matches a `...`. */
const Parameter *function_parameter(const Function *function, uint32_t argument);

void codec_handover(Codec *codec, const Facts *facts, Handover *handover);
void codec_function(Codec *codec, const Facts *facts, Function *function);
void codec_call(Codec *codec, const Facts *facts, Call *call);
