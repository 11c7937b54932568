/* Function bodies as a small register code. Control only moves forward, but for a loop's REPEAT, so paths
 * that part meet again at a LABEL. A Body is whole in itself: equal bytes mean equal behaviour. */
#pragma once
#include "analysis/code/scalar.h"
#include "analysis/facts/variable.h"

/* A register, or with CONSTANT_OPERAND a place among the body's constants.
 * Register 0 holds the result, or the address that a struct is returned at. The parameters follow it. */
typedef uint16_t Operand;
enum { CONSTANT_OPERAND = 0x8000, NO_OPERAND = 0xFFFF, RESULT_REGISTER = 0 };

/* What an instruction reads and writes: it sets `result`, and reads `a` and `b`. */
enum { SETS_RESULT = 1, READS_A = 2, READS_B = 4 };

#define OPCODES(OP)                                                                                          \
  OP(MOVE, SETS_RESULT | READS_A)                                                                            \
  OP(UNKNOWN, SETS_RESULT)                                                                                   \
  OP(UNSET, SETS_RESULT)                         /* a variable with no initializer */                        \
  OP(CALCULATE, SETS_RESULT | READS_A | READS_B) /* a `operation` b */                                       \
  OP(CONVERT, SETS_RESULT | READS_A)             /* from the scalar `from` */                                \
  OP(ELEMENT, SETS_RESULT | READS_A | READS_B)   /* a + b * number, in an array of `index` elements or 0 */  \
  OP(LOCAL, SETS_RESULT | READS_A)               /* a new object of `a` bytes and types[index] */            \
  OP(GLOBAL, SETS_RESULT)                        /* the address of globals[index] */                         \
  OP(FIRST_VISIT, SETS_RESULT | READS_A) /* whether the static local at `a` awaits its initializer */        \
  OP(FUNCTION, SETS_RESULT)              /* the address of callees[index] */                                 \
  OP(STRING, SETS_RESULT)                /* the address of names[index] */                                   \
  OP(THREAD, SETS_RESULT)                /* a ThreadFigure `index`, on the axis `number` */                  \
  OP(LOAD, SETS_RESULT | READS_A)        /* at a + number; names[index] is a library's member */             \
  OP(STORE, READS_A | READS_B)                                                                               \
  OP(COPY, READS_A | READS_B) /* `number` bytes from b to a */                                               \
  OP(CLEAR, READS_A)                                                                                         \
  OP(FORGET, READS_A)                       /* `number` bytes become unknown */                              \
  OP(VIEW, READS_A)                         /* the pointer is cast to or from one to types[index] */         \
  OP(VTABLE, READS_A)                       /* the object at `a` becomes a callees[index] */                 \
  OP(CALL, SETS_RESULT | READS_A | READS_B) /* callees[index]; a struct goes to a; b is a pointer to call */ \
  OP(BRANCH, READS_A | READS_B)             /* to `index` if a `operation` b */                              \
  OP(JUMP, 0)                                                                                                \
  OP(LABEL, 0)  /* `number` registers are in use */                                                          \
  OP(LOOP, 0)   /* likewise; its REPEAT is at `index` */                                                     \
  OP(REPEAT, 0) /* back to the LOOP at `index` */                                                            \
  OP(STOP, 0)   /* a throw, or what follows a call that never returns */                                     \
  OP(RETURN, 0)

#define OPCODE_ENUMERATOR(name, uses) OP_##name,
typedef enum { OPCODES(OPCODE_ENUMERATOR) OPCODE_COUNT } Opcode;

typedef enum { THREAD_INDEX, BLOCK_INDEX, BLOCK_EXTENT, GRID_EXTENT } ThreadFigure;

enum {
  IS_VOLATILE = 1 << 0,  /* of a load or a store */
  IS_LOOP_TEST = 1 << 1, /* of the BRANCH that a loop's own condition gives */
  STEPS_EVENLY = 1 << 2, /* of a LOOP whose last clause only adds or subtracts */
  IS_NAMED = 1 << 3,     /* the place is the name of a variable or a member */
  IS_ACCESSED = 1 << 4,  /* of an ELEMENT whose address is not merely taken */
  IS_ALIGNED = 1 << 5,   /* of a LOCAL that asks for more alignment than its type has */
  IS_WIDENED = 1 << 6,   /* of a VIEW as a type that needs more alignment */
};

/* Bytes from the start of the routine, so that text above it changes no code. */
typedef struct {
  int32_t begin, end;
  bool in_macro;
} Place;

typedef struct {
  uint8_t opcode, scalar, flags;
  union {
    uint8_t operation, from, alignment;
  };
  Operand result, a, b;
  uint32_t index;
  int64_t number;
  Place place;
} Instruction;

typedef enum {
  CONSTANT_PLAIN,
  CONSTANT_FLOAT,
  CONSTANT_LITERAL,        /* written as a number, and not through a name */
  CONSTANT_SIZE,           /* it holds a sizeof of `unit` bytes */
  CONSTANT_POINTER_SIZE,   /* likewise, of a pointer */
  CONSTANT_CONTAINER_SIZE, /* likewise, of a library's class */
  CONSTANT_LENGTH,         /* sizeof a / sizeof a[0] */
} ConstantKind;

typedef struct {
  int64_t number;
  ConstantKind kind;
  uint32_t unit;
} Constant;

/* types[0] stands for none. */
typedef struct CodeType {
  const struct CodeType *table; /* that `element` and `policy` count in; set when it is decoded */
  const char *name;
  Id id; /* of a struct; see Type */
  int64_t size, alignment;
  Scalar scalar;    /* its own, or that of the numbers that an array or a vector such as float4 is made of */
  uint32_t element; /* of an array, a pointer or a library's template: an earlier type, or 0 */
  int64_t count;    /* an array's length, or a library template's first number; else 0 */
  Id destructor;    /* the routine, if it is the workspace's */
  Id call;          /* likewise, its operator() */
  uint32_t policy;  /* a library template's second type, such as a deleter, if that is not the default */
  bool is_array, is_record, is_enum, is_library;
  bool is_trivial; /* its bytes are all that there is to copy */
} CodeType;

typedef struct {
  Id id;
  const char *name;
  MemorySpace space;
  uint32_t type;
  int64_t alignment; /* or UNKNOWN */
  bool is_external, is_const, is_library;
  bool is_in_function;
  bool is_static_local; /* FIRST_VISIT guards its initializer */
} Global;

typedef struct {
  Operand value;      /* a struct is passed by its address */
  uint32_t type;      /* what it points or refers to before any cast to void *, else its own */
  uint32_t parameter; /* the caller's register, if it hands on one of its own parameters as it came; else 0 */
  int64_t extent;     /* if it is the address of one whole variable or member, the size of that; else 0 */
  bool is_address;    /* a pointer, a reference or a struct */
  bool is_reference, is_record, is_read_only;
  Place place;
} Argument;

typedef enum {
  CALLS_ROUTINE,
  CALLS_LIBRARY, /* `name` has its scopes and no template arguments */
  CALLS_POINTER,
  CALLS_VIRTUAL, /* `id` is that of the signature, and the object comes first */
  CALLS_KERNEL,  /* the grid, the block, the shared bytes and the stream come first */
  CALLS_ASSEMBLY,
  CALLS_UNREAD, /* code that clang could not read, with the variables that it names */
  NAMES_CLASS,  /* for VTABLE */
} CalleeKind;
enum { LAUNCH_ARGUMENTS = 4 };

typedef struct {
  CalleeKind kind;
  Id id;
  const char *name;
  LIST(Argument) arguments;
  uint32_t result_type;
  uint32_t owner_type;   /* the class of a library's static method */
  Strings virtual_names; /* of a class: the methods that it declares */
  bool is_method;
  Place name_place;
} Callee;

typedef struct {
  const char *name;
  Scalar scalar; /* SCALAR_NONE for a struct */
  uint32_t type; /* of that struct, or of what it points to */
  Place place;
} CodeParameter;

typedef struct {
  LIST(Instruction) instructions; /* the last is a RETURN */
  LIST(Constant) constants;
  LIST(CodeType) types;
  LIST(Global) globals;
  LIST(Callee) callees;
  LIST(CodeParameter) parameters; /* `this` comes first */
  Strings names;                  /* names[0] is "" */
  uint32_t registers;
} Body;

static inline const CodeType *element_of(const CodeType *type) {
  return &type->table[type->element];
}

unsigned opcode_uses(Opcode opcode);

void codec_place(Codec *codec, Place *place);
void body_encode(Body *body, Buffer *output);
/* NULL if it is malformed. What passes is safe to run: every operand, index and jump is in range. */
Body *body_decode(Arena *arena, Bytes encoded);
