/* Carries what a pass has learnt from the end of a preamble to the parse of the rest. */
#pragma once
#include "analysis/extract/declarations/collector.h"
#include "analysis/extract/index/names.h"

void suspend_pass(const Names *names, const Collector *collector, Arena *arena); /* into the pass's `built` */

/* Takes the preamble's facts, for the unit's to be added to. */
Facts *resume_facts(Preamble *preamble, const Job *job, Merged *merged);
void resume_pass(Names *names, Collector *collector);
/* A template's class that a header only names may have been instantiated since, and no cursor tells. */
void complete_kept_instances(Collector *collector);
