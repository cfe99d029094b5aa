// The order of a SYCL queue's commands.

#include "analyzer/frontend/models/sycl/Queues.h"

namespace offload::frontend::models::sycl {

using namespace clang;
using enum ir::WaitKind;
using ir::Value;

namespace {

constexpr llvm::StringLiteral QueueSlot = "queue()", UnorderedSlot = "out_of_order()";

/// A slot of a global, so that a command group's callees see it too.
Value placeOfCurrent() { return ir::slot(ir::globalAddress("work-item"), "command queue"); }

/// Of a queue or an event. One that was made out of sight goes by its address, which may stand for
/// any queue.
Value queueIn(Lowering &Lowerer, const Value &Object) {
  return Lowerer.save(
      loadOr(ir::slot(Object, QueueSlot), Lowerer.convert(Object, ir::PointerType)));
}

bool isEvent(QualType Ty) { return className(Ty) == "event"; }

bool holdsEvents(QualType Ty) {
  return isEvent(Ty) || className(Ty) == "events" || llvm::any_of(typeArguments(Ty), isEvent);
}

/// A list of events is not followed, and stands for all commands.
void followDependences(Call &Site, const Value &Queue) {
  for (const size_t Index : llvm::seq(givenArguments(Site))) {
    if (!holdsEvents(Site.type(Index)))
      continue;
    const clang::Expr *Source = Site.expression(Index);
    const clang::Expr *Written = Source ? Source->IgnoreUnlessSpelledInSource() : nullptr;
    const bool IsVariable = isa_and_nonnull<DeclRefExpr>(Written) && isEvent(Written->getType());
    queueWaits(Site.Lowerer, Explicit, Queue,
               IsVariable ? queueIn(Site.Lowerer, Site.Lowerer.save(Site.Lowerer.place(Written)))
                          : Value());
    Site.operand(Index);
  }
}

/// A list of properties that is not written in place may well ask for order.
bool isOutOfOrder(const Call &Site) {
  return !hasProperty(Site, "in_order") &&
         llvm::none_of(llvm::seq(givenArguments(Site)), [&](size_t Index) {
           return className(Site.type(Index)) == "property_list" &&
                  (!Site.expression(Index) ||
                   anyStatement(Site.expression(Index),
                                llvm::IsaPred<DeclRefExpr, MemberExpr, CallExpr>));
         });
}

Outcome construct(Call &Site) {
  if (Outcome Copied = copyHandle(Site))
    return Copied;
  Lowering &Lowerer = Site.Lowerer;
  setNumber(Lowerer, Site.self(), UnorderedSlot, ir::integer(isOutOfOrder(Site)));
  setPointer(Lowerer, Site.self(), newQueue(Lowerer, ir::QueueKind::Independent), QueueSlot);
  return Nothing;
}

Outcome wait(Call &Site) {
  const Value Awaited = Site.hasSelf() ? queueIn(Site.Lowerer, Site.self()) : Value();
  Site.Lowerer.opaque(ir::Obstacle::HostLibrary, "calls '" + Site.name() + "'");
  hostWaits(Site.Lowerer, Explicit, Awaited);
  return Nothing;
}

} // namespace

Value currentQueue() { return loadOr(placeOfCurrent(), numberedQueue(1)); }

Model inOrder(Model Lower) {
  return [Lower = std::move(Lower)](Call &Site) -> Outcome {
    Lowering &Lowerer = Site.Lowerer;
    if (!Site.hasSelf() || className(Site.selfType()) == "handler")
      return Lower(Site);
    const Value Own = queueIn(Lowerer, Site.self());
    Lowerer.branch(
        isSet(loadOr(ir::slot(Site.self(), UnorderedSlot), ir::integer(0))),
        [&] { Lowerer.assign(placeOfCurrent(), newQueue(Lowerer, ir::QueueKind::Independent)); },
        [&] { Lowerer.assign(placeOfCurrent(), Own); });
    const Value Queue = Lowerer.save(currentQueue());
    followDependences(Site, Queue);
    Outcome Result = Lower(Site);
    queueWaits(Lowerer, Implied, Own, Queue);
    if (isEvent(Site.resultType()))
      setPointer(Lowerer, Site.result(), Queue, QueueSlot);
    return Result;
  };
}

void addQueues(Registry &Into) {
  Into.add("sycl::queue::queue", construct);
  Into.add({"sycl::queue::operator=", "sycl::event::event", "sycl::event::operator="}, copyHandle);
  Into.addMembers({"sycl::queue", "sycl::event"}, {"wait", "wait_and_throw"}, wait);
  Into.add("sycl::handler::depends_on", [](Call &Site) {
    followDependences(Site, Site.Lowerer.save(currentQueue()));
    return Nothing;
  });
  // A program may poll an event's status instead of waiting.
  Into.add("sycl::event::get_info", [](Call &Site) {
    hostWaits(Site.Lowerer, Possible);
    return askRuntime(Site);
  });
}

} // namespace offload::frontend::models::sycl
