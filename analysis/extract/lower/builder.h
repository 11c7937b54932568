/* The body that is being built, and the state of the walk that builds it. */
#pragma once
#include "analysis/code/code.h"
#include "analysis/extract/declarations/collector.h"
#include "analysis/extract/lower/classes.h"
#include "analysis/extract/lower/syntax.h"

/* A routine that nothing but its use calls for. */
typedef struct {
  CXCursor declaration; /* a variable, a lambda's operator(), or a class */
  SpecialRole role;     /* of the member that the language gives that class */
} Wanted;

/* What lasts for a whole pass. Set `collector`, and zero the rest. */
typedef struct {
  Collector *collector;
  Classes classes;
  Map types;    /* canonical type -> CodeType, without its indices */
  Map names;    /* declaration -> its library name */
  Map captures; /* a closure's class id -> Captures */
  Map done;     /* the ids of the routines that are lowered or wanted */
  LIST(Wanted) wanted;
  Map dead; /* the statements and expressions that no path reaches, by their AST node */
} Lowering;

/* A scalar's value. */
typedef struct {
  Operand operand;
  Scalar scalar;
} Result;

/* Where an object is. */
typedef struct {
  Operand base; /* the register that is the variable, or an address */
  int64_t offset;
  CXType type;
  bool is_register, is_named;
  bool is_whole; /* a variable or a member, and no element */
  bool is_bit_field, is_packed;
  int64_t alignment;  /* that a member has from the struct around it; else 0 */
  uint64_t variable;  /* the declaration_key of one in a register */
  uint32_t element;   /* 1 + the place of the last ELEMENT that leads here */
  const char *member; /* of a library's struct */
} Location;

typedef struct {
  uint64_t key;
  CXCursor declaration;
  Location location;
  bool is_unchanged_parameter;
} Binding;

typedef struct {
  Operand address;
  CXType type;
} Cleanup;

typedef struct {
  LIST(uint32_t) jumps;
  uint32_t registers, cleanups; /* how many of each are in use there */
  bool is_placed;
} Label;

typedef struct {
  uint64_t variable; /* its declaration_key; 0 for `this` */
  Part field;
} Capture;
typedef LIST(Capture) Captures;

typedef struct Builder Builder;

/* Syntax nests, so each part of the lowering comes back to the top through these. */
typedef struct {
  Result (*value)(Builder *builder, Syntax *expression);
  Location (*location)(Builder *builder, Syntax *expression);
  void (*initialize)(Builder *builder, Syntax *expression, Location target);
  void (*statement)(Builder *builder, Syntax *statement);
  Result (*block_value)(Builder *builder, Syntax *compound); /* ({ ... }) */
} Descent;

struct Builder {
  Lowering *lowering;
  const Descent *descent;
  Arena *arena;
  Body body;
  Span anchor;
  Place place;
  bool is_place_fixed; /* in a default argument, whose text lies elsewhere */
  bool is_reachable;
  bool is_unreadable; /* it jumps backward, or is too large */
  uint32_t registers; /* in use */
  Map constants, types, globals;
  Map *in_memory; /* the variables whose address is taken; lowering starts again when it has grown */
  Map bindings;   /* declaration_key -> Binding */
  LIST(Binding *) scope;
  LIST(Cleanup) cleanups;
  struct {
    CXType class;
    Operand address;
    const Captures *captures; /* in a lambda, whose closure `address` is */
  } self;
  struct {
    CXType type;
    Label *label;
    uint64_t variable; /* the one that every `return` names, which is built in place */
  } result;
  struct {
    Label *breaking, *continuing;
    Map labels;         /* of `goto`, by name, and of `case`, by node */
    Map declared_early; /* variables that a jump can pass, and so are made before it */
  } jumps;
};

static inline Result lower_value(Builder *builder, Syntax *expression) {
  return builder->descent->value(builder, expression);
}

static inline Location lower_location(Builder *builder, Syntax *expression) {
  return builder->descent->location(builder, expression);
}

static inline void lower_into(Builder *builder, Syntax *expression, Location target) {
  builder->descent->initialize(builder, expression, target);
}

static inline void lower_statement(Builder *builder, Syntax *statement) {
  builder->descent->statement(builder, statement);
}

Pass *builder_pass(const Builder *builder);
Classes *builder_classes(const Builder *builder);
Span syntax_span(Builder *builder, Syntax *syntax);
Place place_of_span(const Builder *builder, Span span);
Place place_of(Builder *builder, Syntax *syntax);
void stand_at(Builder *builder, Syntax *syntax); /* what is emitted next has its place */
void mark_dead(Builder *builder, const Syntax *syntax);
void want_routine(Builder *builder, Id id, Wanted wanted);

Operand new_register(Builder *builder);
void emit(Builder *builder, Instruction instruction);
Result emit_result(Builder *builder, Instruction instruction); /* into a new register */
void emit_move(Builder *builder, Operand target, Result value, uint8_t flags);
Result emit_unknown(Builder *builder, Scalar scalar);
uint32_t name_index(Builder *builder, const char *name);

Result make_constant(Builder *builder, Scalar scalar, Constant constant);
Result make_integer(Builder *builder, Scalar scalar, int64_t number);
const Constant *constant_of(const Builder *builder, Result value); /* NULL unless it is one */
/* These two fold constants. */
Result emit_calculation(Builder *builder, Operation operation, Result a, Result b);
Result emit_conversion(Builder *builder, Result value, Scalar to);

Label *new_label(Builder *builder);
void place_label(Builder *builder, Label *label);
void emit_jump(Builder *builder, Label *label);
void emit_branch(Builder *builder, Operation comparison, Result a, Result b, Label *label, uint8_t flags);
void emit_stop(Builder *builder);
