#include "test/polyhedral/Trees.h"
#include "analyzer/symbolic/Print.h"

#include "llvm/Support/xxhash.h"

namespace offload::test {
namespace {

constexpr ir::Type Double{ir::TypeKind::Float, 8};

SymbolRef named(const std::string &Name, Symbol::Role Kind, LoopMask Loops = 0) {
  return std::make_shared<Symbol>(
      Symbol{.Id = llvm::xxh3_64bits(Name), .Kind = Kind, .Name = Name, .Loops = Loops, .Code = 1});
}

} // namespace

Expr size(const std::string &Name) { return Expr(named(Name, Symbol::Role::Size)); }

Bindings bound(std::initializer_list<std::pair<Expr, int64_t>> Values) {
  Bindings Sizes;
  for (const auto &[Name, Value] : Values)
    Sizes.bind(Name, {Integer(Value)});
  return Sizes;
}

llvm::iota_range<unsigned> seeds(unsigned Usual) {
  const auto [From, Many] = llvm::StringRef(std::getenv("OFFLOAD_TEST_SEEDS")).split(':');
  unsigned First = 0, Count = Usual;
  llvm::to_integer(From, First);
  llvm::to_integer(Many, Count);
  return llvm::seq(First, First + Count);
}

const ir::Object &TreeBuilder::array(const std::string &Name) {
  return Tree.Objects.emplace_back(ir::Object{.Id = static_cast<unsigned>(Tree.Objects.size()),
                                              .Kind = ir::Object::Storage::Foreign,
                                              .Name = Name,
                                              .ElementBytes = Double.Bytes,
                                              .Escapes = true});
}

ir::Block TreeBuilder::collect(llvm::function_ref<void()> Body) {
  ir::Block Inner;
  ir::Block *Outer = std::exchange(Current, &Inner);
  if (Body)
    Body();
  Current = Outer;
  return Inner;
}

void TreeBuilder::loop(const Expr &Begin, const Expr &End, llvm::function_ref<void(Expr)> Body,
                       bool Descending) {
  const Expr Counter(named("i" + std::to_string(Loops++), Symbol::Role::Counter, loopBit(Depth)));
  ir::Loop Made{Counter, Depth++, Begin, End, Descending};
  Made.Body = collect([&] { Body(Counter); });
  --Depth;
  Current->push_back({{}, std::move(Made)});
}

void TreeBuilder::branch(const Expr &Condition, llvm::function_ref<void()> Then,
                         llvm::function_ref<void()> Else) {
  ir::Branch Made{Condition, collect(Then), collect(Else)};
  Current->push_back({{}, std::move(Made)});
}

void TreeBuilder::access(const ir::Object &Target, const Expr &Index, const Expr &Count,
                         bool Write) {
  Current->push_back(
      {{}, ir::Access{{&Target, {}, Index * Double.Bytes}, Count * Double.Bytes, Double, Write}});
}

void TreeBuilder::read(const ir::Object &Target, const Expr &Index, const Expr &Count) {
  access(Target, Index, Count, false);
}

void TreeBuilder::write(const ir::Object &Target, const Expr &Index, const Expr &Count) {
  access(Target, Index, Count, true);
}

void TreeBuilder::flop() { Current->push_back({{}, ir::Work{ir::Op::Add, Double}}); }

Expr TreeBuilder::data(const Expr &Index) {
  return {ExprKind::Load, named("data", Symbol::Role::Array), {Index, 0}};
}

std::string print(const ir::Block &Nodes, unsigned Indent) {
  std::string Text;
  for (const ir::Node &Node : Nodes) {
    Text.append(Indent, ' ');
    if (const auto *Touch = Node.as<ir::Access>())
      Text += llvm::formatv("{0} {1}[{2}:{3}]\n", Touch->Write ? "write" : "read",
                            Touch->At.Target->Name, toString(floorDiv(Touch->At.Offset, 8)),
                            toString(floorDiv(Touch->Bytes, 8)));
    else if (const auto *Repeated = Node.as<ir::Loop>())
      Text += llvm::formatv("for {0} in [{1}, {2}){3}\n{4}", toString(Repeated->Counter),
                            toString(Repeated->Begin), toString(Repeated->End),
                            Repeated->Descending ? " down" : "", print(Repeated->Body, Indent + 2));
    else if (const auto *Choice = Node.as<ir::Branch>())
      Text += llvm::formatv("if {0}\n{1}{2}else\n{3}", toString(Choice->Condition),
                            print(Choice->Then, Indent + 2), std::string(Indent, ' '),
                            print(Choice->Else, Indent + 2));
    else
      Text += "flop\n";
  }
  return Text;
}

} // namespace offload::test
