/* Where the pointers lead that travel to the device inside other bytes. Unknown ones are left out. */
#pragma once
#include "analysis/extract/declarations/tree.h"

void read_sent_pointers(Tree *tree, Node *object, SentPointers *pointers);     /* a local, or a braced list */
void read_uploaded_pointers(Tree *tree, Node *data, SentPointers *pointers);   /* the address of one */
void read_copied_pointers(Tree *tree, Node *argument, SentPointers *pointers); /* a struct passed by value */
