/* Reads and writes of objects' contents, with no checks. A store takes effect only under the path's guard. */
#pragma once
#include "analysis/flow/machine/lane.h"

Value reinterpret(Value value, Scalar scalar); /* the same bits, as that scalar */
Value read_cell(Thread *thread, Value address, Scalar scalar);
void write_cell(Thread *thread, Value address, int64_t size, Value value);
/* `size` may be unknown, which reaches to the object's end. */
void fill_bytes(Thread *thread, Value address, Value size, Cell contents);
void forget_bytes(Thread *thread, Value address, Value size, bool is_input);
void copy_bytes(Thread *thread, Value destination, Value source, Value size);
void forget_numbers(Thread *thread, Object *object); /* its pointers stay */
Cell unknown_contents(Thread *thread, bool is_input);

typedef void VisitObject(Thread *thread, Object *object, void *data);
void each_target(Thread *thread, Value pointer, VisitObject *visit, void *data); /* of a choice, all */
/* Of the pointers that lie in those bytes. */
void each_held_target(Thread *thread, Value address, Value size, VisitObject *visit, void *data);

/* Code that we do not see may write to all that the pointer reaches. With `is_kept`, later too. */
void escape(Thread *thread, Value pointer, bool is_kept);
void escape_held(Thread *thread, Value address, Value size);
void forget_exposed(Thread *thread); /* as unknown code does that may hold their addresses */
void forget_globals(Thread *thread, bool internal_too);
void forget_symbols(Thread *thread);

Value widen(Thread *thread, Value old, Value value); /* to something that stands for both */
Value in_trial(Launch *launch, Value value);         /* as `evaluate`, but once for all threads */
Usage *usage_of(Launch *launch, Object *object);
