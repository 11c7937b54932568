/* The interpreter runs in a worker, so that it never holds up the loop and an edit can end it. */
#pragma once
#include "base/codec.h"
#include "base/error.h"

void follow_flow(Bytes program, Buffer *result, Error *error); /* from an encoded FlowInput to encoded Runs */
