/* Copies between host and device, and kernel launches, with what each argument really is.
 * A copy inside a wrapper is described as written, and again for each caller in the unit that tells more. */
#pragma once
#include "analysis/facts/function.h"
#include "analysis/flow/events.h"

/* The memory that an address lies in. */
typedef enum {
  OLD_ORIGIN_UNKNOWN,
  OLD_ORIGIN_VARIABLE, /* a symbol, a global or a static */
  OLD_ORIGIN_LOCAL,    /* a parameter passed by value too */
  OLD_ORIGIN_MEMBER,   /* of an object that could be anywhere */
  OLD_ORIGIN_TEMPORARY,
  OLD_ORIGIN_STRING,
  OLD_ORIGIN_MALLOC,
  OLD_ORIGIN_NEW,
  OLD_ORIGIN_VECTOR, /* a std::string too */
  OLD_ORIGIN_DEVICE, /* from cudaMalloc, or from cudaGetSymbolAddress if `variable` is set */
  OLD_ORIGIN_MAPPED, /* pinned or managed: both sides reach it */
} OldOrigin;

/* An address that is handed to the runtime or to a kernel. */
typedef struct {
  OldOrigin origin;
  Variable *variable;
  const char *name; /* of the variable, local or member, or a string's text; else "" */
  Span span;        /* the whole argument */
  Span core;        /* the argument without its casts and its & */
  Span mention;     /* where the object is named */
  Span source;      /* where it is declared or allocated */
  int64_t offset;   /* bytes into the object; UNKNOWN if that is decided at run time */
  bool is_stepped;  /* a loop's counter is a part of that offset, so it is not always 0 */
  int64_t size;     /* of the whole object, or UNKNOWN */
  Type *type;       /* what it points to, before any cast to void *; NULL if that is not known */
  Type *holder;     /* the outermost struct around a member, or NULL */
} TransferOperand;

typedef enum {
  FORM_PLAIN,
  FORM_CONTAINER_SIZE, /* the length of the container or the array that is copied */
  FORM_POINTER_SIZE,   /* sizeof the pointer to the data that is copied */
  FORM_HANDLE_SIZE,    /* sizeof the std::vector whose data is copied */
  FORM_KIND,           /* a cudaMemcpyKind */
} Form;

typedef struct {
  int64_t value; /* or UNKNOWN */
  Span span;     /* nowhere for a default argument */
  Span source;   /* the expression that gives a local its value; else `span` */
  Form form;
} Quantity;

/* A pointer inside the bytes that go to the device. */
typedef struct {
  Id member; /* 0 unless it is a member */
  const char *member_name;
  TransferOperand target;
} SentPointer;
typedef LIST(SentPointer) SentPointers;

/* What transfers and launches share. */
typedef struct {
  Function *function; /* the one that holds `span`; NULL in a global's initializer */
  Span span;          /* the whole call: of the runtime, or of the outermost wrapper */
  Span name;          /* the callee's name in it */
  uint32_t inner;     /* for a wrapper's caller, 1 + the index of the record one level in; else 0 */
  Sides sides;
  bool is_dead; /* or may be */
} CallSite;

typedef enum {
  TRANSFER_UPLOAD,   /* the symbol is the destination */
  TRANSFER_DOWNLOAD, /* the symbol is the source, here and in the next */
  TRANSFER_QUERY,    /* cudaGetSymbolAddress and cudaGetSymbolSize */
  TRANSFER_COPY,     /* cudaMemcpy and cudaMemcpyAsync */
  TRANSFER_SET,      /* cudaMemset and cudaMemsetAsync */
  TRANSFER_REGISTER, /* cudaHostRegister, of the source */
} TransferKind;

/* The values of cudaMemcpyKind. */

typedef struct {
  CallSite site;
  TransferKind kind;
  const char *callee; /* the runtime's function */
  TransferOperand destination, source;
  TransferOperand
      held; /* if the runtime gets the address of a pointer as the symbol, where that pointer leads */
  Quantity count, offset, direction;
  SentPointers pointers; /* those of an upload whose origin is known */
} Transfer;

typedef struct {
  CallSite site;
  Function *kernel;          /* NULL if a pointer or a library supplies it */
  int64_t grid[3], block[3]; /* each may be UNKNOWN */
  SentPointers pointers;     /* the arguments that point to pinned or managed memory */
  SentPointers members;      /* the pointers inside arguments that are structs */
  bool is_conditional;       /* in a branch that is chosen at run time */
} OldLaunch;

/* Device code follows a pointer that it takes from a symbol or from a member. */
typedef struct {
  Variable *variable; /* NULL for a member */
  Id member;          /* 0 unless it is a member */
  Function *function;
  Span span;
  Handover handover; /* with a callee, that function decides whether it is followed */
} Dereference;

const TransferOperand *transfer_symbol(const Transfer *transfer); /* NULL unless the call takes a symbol */
const TransferOperand *transfer_data(const Transfer *transfer); /* the other end of an upload or a download */
void codec_transfers(Codec *codec, Facts *facts);               /* all three lists */
