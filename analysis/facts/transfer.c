#include "analysis/facts/facts.h"

const TransferOperand *transfer_symbol(const Transfer *transfer) {
  if (transfer->kind == TRANSFER_UPLOAD)
    return &transfer->destination;
  return transfer->kind == TRANSFER_DOWNLOAD || transfer->kind == TRANSFER_QUERY ? &transfer->source : NULL;
}

const TransferOperand *transfer_data(const Transfer *transfer) {
  return transfer->kind == TRANSFER_UPLOAD ? &transfer->source : &transfer->destination;
}

static void codec_operand(Codec *codec, const Facts *facts, TransferOperand *operand) {
  CODEC_UPTO(codec, operand->origin, OLD_ORIGIN_MAPPED);
  codec_variable_reference(codec, facts, &operand->variable);
  codec->failed |= operand->origin == OLD_ORIGIN_VARIABLE && !operand->variable;
  codec_string(codec, &operand->name);
  codec_span(codec, &operand->span);
  codec_span(codec, &operand->core);
  codec_span(codec, &operand->mention);
  codec_span(codec, &operand->source);
  codec_signed(codec, &operand->offset);
  CODEC_BOOL(codec, operand->is_stepped);
  codec_signed(codec, &operand->size);
  codec_type_reference(codec, facts, &operand->type);
  codec_type_reference(codec, facts, &operand->holder);
}

static void codec_quantity(Codec *codec, Quantity *quantity) {
  codec_signed(codec, &quantity->value);
  codec_span(codec, &quantity->span);
  codec_span(codec, &quantity->source);
  CODEC_UPTO(codec, quantity->form, FORM_KIND);
}

static void codec_pointers(Codec *codec, const Facts *facts, SentPointers *pointers) {
  CODEC_LENGTH(codec, *pointers);
  EACH_REF (pointer, *pointers) {
    codec_string(codec, &pointer->member_name);
    codec_hash(codec, &pointer->member);
    codec_operand(codec, facts, &pointer->target);
  }
}

/* `inner` lies before `index`, so following it always ends. */
static void codec_site(Codec *codec, const Facts *facts, CallSite *site, uint32_t index) {
  codec_function_reference(codec, facts, &site->function);
  codec_span(codec, &site->span);
  codec_span(codec, &site->name);
  CODEC_UPTO(codec, site->inner, index);
  CODEC_UPTO(codec, site->sides, SIDE_BOTH);
  CODEC_BOOL(codec, site->is_dead);
}

static void codec_transfer(Codec *codec, const Facts *facts, Transfer *transfer) {
  codec_site(codec, facts, &transfer->site, (uint32_t)(transfer - facts->transfers.items));
  CODEC_UPTO(codec, transfer->kind, TRANSFER_REGISTER);
  codec_string(codec, &transfer->callee);
  codec_operand(codec, facts, &transfer->destination);
  codec_operand(codec, facts, &transfer->source);
  codec_operand(codec, facts, &transfer->held);
  codec_quantity(codec, &transfer->count);
  codec_quantity(codec, &transfer->offset);
  codec_quantity(codec, &transfer->direction);
  codec_pointers(codec, facts, &transfer->pointers);
}

static void codec_launch(Codec *codec, const Facts *facts, OldLaunch *launch) {
  codec_site(codec, facts, &launch->site, (uint32_t)(launch - facts->launches.items));
  codec_function_reference(codec, facts, &launch->kernel);
  CODEC_BOOL(codec, launch->is_conditional);
  for (int axis = 0; axis < 3; axis++) {
    codec_signed(codec, &launch->grid[axis]);
    codec_signed(codec, &launch->block[axis]);
  }
  codec_pointers(codec, facts, &launch->pointers);
  codec_pointers(codec, facts, &launch->members);
}

void codec_transfers(Codec *codec, Facts *facts) {
  CODEC_LENGTH(codec, facts->transfers);
  EACH_REF (transfer, facts->transfers)
    codec_transfer(codec, facts, transfer);
  CODEC_LENGTH(codec, facts->launches);
  EACH_REF (launch, facts->launches)
    codec_launch(codec, facts, launch);
  CODEC_LENGTH(codec, facts->dereferences);
  EACH_REF (dereference, facts->dereferences) {
    codec_variable_reference(codec, facts, &dereference->variable);
    codec_hash(codec, &dereference->member);
    codec_function_reference(codec, facts, &dereference->function);
    codec_span(codec, &dereference->span);
    codec_handover(codec, facts, &dereference->handover);
  }
}
