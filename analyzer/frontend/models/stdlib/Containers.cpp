// std::vector with its packed form for bool, and the containers made of linked nodes.

#include "analyzer/frontend/models/stdlib/Vector.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Value;

namespace {

constexpr ir::Type ByteType{ir::TypeKind::Unsigned, 1};
constexpr int64_t BitsPerByte = 8;

Value byteOfBit(Call &Site) {
  return ir::index(dataOf(Site.Lowerer, Site.self()), countOf(Site, 0) / ir::integer(BitsPerByte),
                   ir::integer(1));
}

Value readBit(Call &Site, const Value &Byte) {
  return ir::derived("bit", ir::BoolType,
                     {ir::load(Byte, ByteType, Site.Where), ir::unknown(ir::IntType)});
}

/// Setting a bit writes its neighbours back too.
Outcome writeBit(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value New = Lowerer.isScalar(Site.type(0))
                        ? Site.scalar(0)
                        : Lowerer.save(readBit(Site, dataOf(Lowerer, Site.address(0))));
  const Value Byte = Lowerer.save(dataOf(Lowerer, Site.self()));
  Lowerer.assign(Byte, ir::derived("bits", ByteType, {ir::load(Byte, ByteType, Site.Where), New}));
  return Site.self();
}

/// What differs in vector<bool>. Its iterators and copies are not followed.
Outcome packedMember(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const llvm::StringRef Name = Site.name();
  if (!typeArgument(ownerOf(Site))->isBooleanType())
    return std::nullopt;
  if (Name == "operator[]" || Name == "at") {
    if (Lowerer.isScalar(Site.resultType()))
      return readBit(Site, byteOfBit(Site));
    Lowerer.assign(ir::slot(Site.result(), "data()"), byteOfBit(Site));
    return Nothing;
  }
  if (Site.size() == 0 && Name == "vector")
    return std::nullopt;
  const bool Appends = Name == "push_back";
  if (!Appends &&
      (!llvm::is_contained({"vector", "assign", "resize"}, Name) || !Site.type(0)->isIntegerType()))
    return Site.opaque(ir::Obstacle::Unsupported,
                       "calls '" + Name + "' of a vector<bool>, which is not modelled");
  auto BytesFor = [](const Value &Bits) {
    return (Bits + ir::integer(BitsPerByte - 1)) / ir::integer(BitsPerByte);
  };
  Vector Own(Site); // Of bytes, since that is what a bool takes.
  const Value Kept = Appends || Name == "resize" ? Own.size() : ir::integer(0);
  const Value Count = Lowerer.save(Appends ? Kept + ir::integer(1) : countOf(Site, 0));
  if (Name == "vector")
    Own.create(BytesFor(Count));
  else
    Own.reserve(BytesFor(Count));
  Lowerer.assign(ir::slot(Site.self(), "size()"), Count);
  const Value First = Kept / ir::integer(BitsPerByte);
  Lowerer.fill(
      Own.at(First), BytesFor(Count) - First,
      ir::derived("bits", ir::IntType, {Appends ? Site.scalar(0) : ir::unknown(ir::IntType)}));
  return Nothing;
}

/// Its nodes are one object, any part of which each use may touch.
Outcome linkedMember(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  if (!Site.hasSelf())
    return std::nullopt;
  const Value Size = ir::slot(Site.self(), "size()");
  if (isa<CXXDestructorDecl>(Site.Callee))
    return Nothing;
  if (Site.name() == "size")
    return Site.returning(ir::load(Size, ir::SizeType, Site.Where));
  if (isa<CXXConstructorDecl>(Site.Callee))
    Lowerer.assign(ir::slot(Site.self(), "data()"), Lowerer.allocate(ir::unknown(ir::SizeType)));
  const std::string Class = apiName(ownerOf(Site));
  const bool Reads = cast<CXXMethodDecl>(Site.Callee)->isConst() ||
                     llvm::is_contained({"find", "begin", "end", "at"}, Site.name());
  // What it is handed may be copied, moved from, or kept where no name leads to it.
  std::vector<Value> Handed{dataOf(Lowerer, Site.self())};
  uint64_t ReadOnly = Reads;
  for (size_t Index = 0; Index < Site.size(); ++Index) {
    if (Site.isDefault(Index))
      continue;
    const QualType Ty = Site.type(Index);
    const bool IsPlain = Ty.isTriviallyCopyableType(Lowerer.context());
    const Value Given = Lowerer.isScalar(Ty) ? Site.scalar(Index) : Site.address(Index);
    if (IsPlain && !Lowerer.isScalar(Ty))
      Lowerer.read(Given, Lowerer.sizeOf(Ty));
    if (Ty->isArithmeticType() || (IsPlain && !Ty->isPointerType() && !Ty->isRecordType()))
      continue;
    ReadOnly |= uint64_t{IsPlain || Ty.isConstQualified()} << Handed.size();
    Handed.push_back(Given);
  }
  Lowerer
      .opaque(ir::Obstacle::LinkedData, "uses a " + Class + ", whose nodes are linked by pointers",
              std::move(Handed))
      .ReadOnly = ReadOnly;
  if (!Reads)
    Lowerer.assign(Size, ir::unknown(ir::SizeType));
  return Site.unknownResult();
}

/// Moving such an iterator touches nothing that is not already given up on.
Outcome linkedIterator(Call &Site) {
  const QualType Ty = Site.hasSelf() ? ownerOf(Site) : Site.size() ? Site.type(0) : QualType();
  const std::string Class = Ty.isNull() ? "" : apiName(Ty);
  if (llvm::none_of(std::array{"std::_Rb_tree_", "std::_List_", "std::_Deque_", "std::_Fwd_list_",
                               "std::__detail::_Node_"},
                    [&](const char *Prefix) { return Class.starts_with(Prefix); }))
    return std::nullopt;
  Site.Lowerer.opaque(ir::Obstacle::LinkedData,
                      "walks a container whose nodes are linked by pointers");
  return Site.unknownResult();
}

} // namespace

void addContainers(Registry &Into) {
  addEachIn(Into, "std::vector",
            "vector operator[] at assign operator= resize push_back emplace_back insert erase "
            "begin end cbegin cend rbegin rend crbegin crend front back",
            packedMember);
  addVector(Into, "std::vector");
  Into.add("std::_Bit_reference::operator cast",
           [](Call &Site) { return readBit(Site, dataOf(Site.Lowerer, Site.self())); });
  Into.add("std::_Bit_reference::operator=", writeBit);

  addEachIn(Into, "std",
            "map::* multimap::* set::* multiset::* unordered_map::* unordered_multimap::* "
            "unordered_set::* unordered_multiset::* list::* forward_list::* deque::* queue::* "
            "stack::* priority_queue::*",
            linkedMember);
  addEachIn(Into, "std",
            "_Rb_tree_iterator::* _Rb_tree_const_iterator::* _List_iterator::* "
            "_List_const_iterator::* _Deque_iterator::* _Fwd_list_iterator::* "
            "_Fwd_list_const_iterator::* __detail::_Node_iterator::* "
            "__detail::_Node_const_iterator::* operator== operator!= __detail::operator== "
            "__detail::operator!=",
            linkedIterator);
}

} // namespace offload::frontend::models::stdlib
