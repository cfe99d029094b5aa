// std::vector with its packed form for bool, and the containers made of linked nodes.

#include "analyzer/frontend/models/libc/Routines.h"
#include "analyzer/frontend/models/stdlib/Strings.h"
#include "analyzer/frontend/models/stdlib/Vector.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Routine;
using ir::Value;
using libc::emitRoutine;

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

/// Whether \p Entry is the pair of a string and a number or another string.
bool isSetting(QualType Entry) {
  return !Entry.isNull() && apiName(Entry) == "std::pair" && isString(typeArgument(Entry)) &&
         (isString(typeArgument(Entry, 1)) || typeArgument(Entry, 1)->isScalarType());
}

/// Adds the entry for \p Key to the map at \p Nodes. Its value follows its key.
Value addSetting(Call &Site, const Value &Nodes, const Value &Key, int64_t KeyBytes) {
  Lowering &Lowerer = Site.Lowerer;
  const QualType Mapped = typeArgument(ownerOf(Site), 1);
  Value Entry = Lowerer.allocate(ir::integer(KeyBytes) + Lowerer.sizeOf(Mapped));
  setText(Lowerer, Entry, Key);
  if (isString(Mapped))
    setText(Lowerer, ir::field(Entry, KeyBytes), ir::stringConstant(""));
  else
    Lowerer.valueInitialise(ir::field(Entry, KeyBytes), Mapped);
  emitRoutine(Lowerer, Site.name(), {Routine::Insert, {Nodes, Key, Entry}});
  Lowerer.assign(ir::slot(Site.self(), "size()"), ir::unknown(ir::SizeType));
  return Entry;
}

/// A map from strings holds a program's settings, which the start-up interpreter follows.
Outcome settingsMember(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const QualType Class = ownerOf(Site), Mapped = typeArgument(Class, 1);
  if (!isString(typeArgument(Class)) || !(isString(Mapped) || Mapped->isScalarType()))
    return std::nullopt;
  const int64_t KeyBytes = bytesOf(Lowerer.context(), typeArgument(Class));
  const Value Self = Site.self(), Null = ir::integer(0, ir::PointerType);
  const llvm::StringRef Name = Site.name();
  if (isa<CXXConstructorDecl>(Site.Callee)) {
    const bool Copies = Site.size() == 1 && ASTContext::hasSameUnqualifiedType(Site.type(0), Class);
    const Value From = Copies ? Lowerer.save(dataOf(Lowerer, Site.address(0))) : Null;
    linkedMember(Site);
    if (Copies || Site.size() == 0)
      emitRoutine(Lowerer, Name,
                  {Routine::NewTable,
                   {dataOf(Lowerer, Self), From, ir::integer(KeyBytes) + Lowerer.sizeOf(Mapped)}});
    return Nothing;
  }
  if (Name == "end" || Name == "cend") {
    linkedMember(Site);
    emitRoutine(Lowerer, Name, {Routine::Remember, {Site.result(), Null}});
    return Nothing;
  }

  const Value Key = textOf(Site, 0);
  if (!Key)
    return std::nullopt;
  const ir::Type Ty = Lowerer.typeOf(Site.resultType());
  const Value Nodes = Lowerer.save(dataOf(Lowerer, Self));
  const Value Result = Name == "find" ? Site.result() : Lowerer.temporary(Ty);
  auto Otherwise = [&] {
    if (const Value Unknown = linkedMember(Site).value_or(Nothing))
      Lowerer.assign(Result, Unknown);
  };
  auto Then = [&](const Value &Entry) {
    const Value IsThere = Lowerer.convert(Entry, ir::BoolType);
    auto Give = [&](const Value &Found) { Lowerer.assign(Result, ir::field(Found, KeyBytes)); };
    if (Name == "find")
      emitRoutine(Lowerer, Name, {Routine::Remember, {Result, Entry}});
    else if (!Ty.isPointer())
      Lowerer.assign(Result, Lowerer.convert(IsThere, Ty));
    else if (Name == "at")
      Lowerer.branch(IsThere, [&] { Give(Entry); }, Otherwise);
    else
      Lowerer.branch(
          IsThere, [&] { Give(Entry); }, [&] { Give(addSetting(Site, Nodes, Key, KeyBytes)); });
  };
  emitRoutine(Lowerer, Name, {Routine::Lookup, {Nodes, Key}, ir::PointerType, Otherwise, Then});
  return Name == "find" ? Nothing : ir::load(Result, Ty);
}

/// The iterator that find() gives for such a map can be compared and read through.
Outcome settingsIterator(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const QualType Class = Site.hasSelf() ? ownerOf(Site) : Site.size() ? Site.type(0) : QualType();
  const std::string Name = Class.isNull() ? "" : apiName(Class);
  if ((!Name.starts_with("std::_Rb_tree_") && !Name.starts_with("std::__detail::_Node_")) ||
      !isSetting(typeArgument(Class)) || isa<CXXDestructorDecl>(Site.Callee))
    return linkedIterator(Site);
  const Value Own = Site.hasSelf() ? Site.self() : Site.address(0);
  const bool Compares =
      Site.resultType()->isBooleanType() && Site.size() == (Site.hasSelf() ? 1 : 2);
  if (!Compares && Site.name() != "operator->" && Site.name() != "operator*") {
    emitRoutine(Lowerer, Site.name(), {Routine::LoseStream, {Own}});
    return linkedIterator(Site);
  }
  const Value Other = Compares ? Site.address(Site.size() - 1) : Own;
  const ir::Type Ty = Lowerer.typeOf(Site.resultType());
  const Value Result = Lowerer.temporary(Ty);
  auto Otherwise = [&] { Lowerer.assign(Result, linkedIterator(Site).value_or(Nothing)); };
  auto WithOwn = [&](const Value &Left) {
    emitRoutine(Lowerer, Site.name(),
                {Routine::Recall, {Other}, ir::PointerType, Otherwise, [&](const Value &Right) {
                   Lowerer.assign(Result, Compares ? comparison(Site, Left, Right).value_or(Nothing)
                                                   : Left);
                 }});
  };
  emitRoutine(Lowerer, Site.name(), {Routine::Recall, {Own}, ir::PointerType, Otherwise, WithOwn});
  return ir::load(Result, Ty);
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

  for (const char *Class : {"std::map", "std::unordered_map"}) {
    Into.add(constructorOf(Class), settingsMember);
    addEachIn(Into, Class, "operator[] at count contains find end cend", settingsMember);
  }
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
            settingsIterator);
}

} // namespace offload::frontend::models::stdlib
