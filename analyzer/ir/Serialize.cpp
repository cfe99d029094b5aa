#include "analyzer/ir/Serialize.h"

#include "analyzer/ir/Verify.h"
#include "analyzer/symbolic/Packing.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

namespace offload::ir {

constexpr llvm::StringLiteral Magic = "offload-estimate summary 5\n";

static void members(auto &Io, Type &It) { Io(It.Kind, It.Bytes, It.Lanes); }
static void members(auto &Io, Value &It) {
  Io(It.Kind, It.Operator, It.Ty, It.Configurable, It.Number, It.Text, It.Where, It.Operands);
}
static void members(auto &Io, RegionMark &It) {
  Io(It.Kind, It.Id, It.Parent, It.Function, It.Model, It.Name, It.Where, It.EndLine,
     It.BlockElement);
}
static void members(auto &Io, MapWording &It) {
  Io(It.Retypes, It.Openings, It.DirectiveEnd, It.ItemText, It.ElementBytes, It.Sizes,
     It.DataRegion, It.Loops);
}
static void members(auto &Io, MapRequest &It) {
  Io(It.When, It.To, It.From, It.Always, It.Delete, It.Present, It.Implicit, It.Tracked, It.Private,
     It.Dynamic, It.Zeroed, It.Name, It.Item, It.Wording);
}
static void members(auto &Io, Concurrency::SharedScalar &It) {
  Io(It.Name, It.Written, It.AssignedOnce);
}
static void members(auto &Io, Concurrency &It) {
  Io(It.LockStep, It.MostInGroup, It.HasGroups, It.Redundant, It.SharedScalars, It.DirectiveEnd);
}
static void members(auto &Io, Stmt &It) {
  Io(It.Kind, It.Flags, It.Ty, It.Number, It.Result, It.Statement, It.ReadOnly, It.Text, It.Where,
     It.Operands, It.Body, It.Other, It.Mark, It.Request, It.Threads);
}
static void members(auto &Io, Variable &It) {
  Io(It.Name, It.Ty, It.Kind, It.AddressSpace, It.Register, It.Restrict, It.DeclaredBytes,
     It.Where);
}
static void members(auto &Io, Function &It) {
  Io(It.Key, It.Name, It.QualifiedName, It.Maker, It.Where, It.InLibrary, It.IsKernel,
     It.Parameters, It.Result, It.Locals, It.Body, It.Syntax, It.Digest);
}
static void members(auto &Io, Global &It) {
  Io(It.Key, It.As, It.Bytes, It.Defined, It.Constant, It.ResidentOnDevice, It.Initialiser);
}
static void members(auto &Io, ClassTable::Entry &It) { Io(It.Method, It.Overrider); }
static void members(auto &Io, ClassTable &It) { Io(It.Key, It.Entries); }
static void members(auto &Io, Comment &It) { Io(It.Where, It.Text, It.AboveDirective); }
static void members(auto &Io, Unit &It) {
  Io(It.File, It.FilesRead, It.StandIns, It.UnifiedMemory, It.Functions, It.Globals, It.Classes,
     It.Comments, It.Syntax, It.IgnoredDirectives);
}

static std::string checksum(llvm::StringRef Bytes) {
  std::string Sum(sizeof(uint64_t), 0);
  llvm::support::endian::write64le(Sum.data(), llvm::xxh3_64bits(Bytes));
  return Sum;
}

std::string bytesOf(const Global &Declared) { return pack(Declared); }
std::string bytesOf(const Stmt &Code) { return pack(Code); }

std::string serialize(Unit Summary) {
  for (Function &Function : Summary.Functions) {
    Function.Digest = 0;
    Function.Digest = llvm::xxh3_64bits(pack(Function));
  }
  const std::string Bytes = pack(Summary);
  return Magic.str() + checksum(Bytes) + Bytes;
}

llvm::Expected<Unit> deserialize(llvm::StringRef Bytes) {
  if (!Bytes.consume_front(Magic))
    return llvm::createStringError("it is not a summary in this version's format");
  const llvm::StringRef Body = Bytes.substr(sizeof(uint64_t));
  std::optional<Unit> Summary =
      Bytes.starts_with(checksum(Body)) ? unpack<Unit>(Body) : std::nullopt;
  if (!Summary || !isWellFormed(*Summary))
    return llvm::createStringError("the summary is damaged");
  return std::move(*Summary);
}

} // namespace offload::ir
