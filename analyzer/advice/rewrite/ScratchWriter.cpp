#include "analyzer/advice/rewrite/ScratchWriter.h"

#include "llvm/Support/FormatVariadic.h"

namespace offload::advice::rewrite {

static Lines defineThreadNumber() {
  return {"#include <stdlib.h>",
          "/* The number of this thread among those of all teams of a size. */",
          "#ifdef _OPENMP",
          "#include <omp.h>",
          "#define OFFLOAD_THREAD(size) (omp_get_team_num() * (long)(size) + omp_get_thread_num())",
          "#else",
          "#define OFFLOAD_THREAD(size) 0",
          "#endif"};
}

ScratchWriter::ScratchWriter(const plan::Kernel &Moved, llvm::ArrayRef<plan::Variable> Arrays,
                             Locals &Names, Patches &Files)
    : Groups(Names.freshName("teams", Moved.Loop.Index)) {
  const ir::CountedLoop &Form = *Moved.Loop->Loop;
  const unsigned Size = Moved.GroupSize;
  Files.define(*Moved.Loop.Fn, defineThreadNumber());
  Before.emplace_back("/* Each thread works in its own part of a block, whose size is limited. */");
  const std::string Trips =
      enclose(Form.Limit) + (Form.First == "0" ? "" : " - (long)" + enclose(Form.First));
  // Of a collapsed nest, or a loop with another step, the most groups that are of any use.
  if (Moved.ThreadLoops == 1 && Form.StepsByOne && !Form.First.empty() && !Form.Limit.empty())
    Before.push_back(
        llvm::formatv("long {0} = ({1} + {2}L) / {3};", Groups, Trips, Size - 1, Size));
  else
    Before.push_back(llvm::formatv("long {0} = {1};", Groups, Moved.Groups));
  auto Fresh = [&](const plan::Variable &Array, const char *Aspect) {
    return Names.freshName(stemOf(*Array.Name, Aspect), Moved.Loop.Index);
  };
  Lines Counts, Sizes;
  for (const plan::Variable &Array : Arrays) {
    const std::string Element = "sizeof *" + Array.Name->Spelled + Array.Name->Address;
    Files.addGetters(*Array.Name);
    Before.push_back(
        "const long " + Counts.emplace_back(Fresh(Array, "count")) + " = " +
        (Array.Count ? Names.spell(*Array.Count) : "sizeof " + Array.Name->Text + " / " + Element) +
        ";");
    Sizes.push_back(Counts.back() + " * " + Element);
  }
  const std::string Room = Names.freshName("room", Moved.Loop.Index);
  llvm::append_values(Before,
                      llvm::formatv("const long {0} = ({1}L << 20) / {2} / ({3} + 1);", Room,
                                    Moved.ScratchBytes >> 20, Size, llvm::join(Sizes, " + "))
                          .str(),
                      llvm::formatv("if ({0} > {1}) {0} = {1};", Groups, Room).str(),
                      llvm::formatv("if ({0} < 1) {0} = 1;", Groups).str());
  for (const auto &[Array, Count] : llvm::zip_equal(Arrays, Counts)) {
    const ir::Named &Name = *Array.Name;
    const std::string Block = Fresh(Array, "block"), Total = Fresh(Array, "total");
    llvm::append_values(
        Before,
        llvm::formatv("const long {0} = {1} * {2} * {3};", Total, Groups, Size, Count).str(),
        allocationOf(Name, Block, Total));
    Items.push_back(Block + "[0:" + Total + "]");
    InBody.push_back(llvm::formatv("{0} = {1} + OFFLOAD_THREAD({2}) * {3};",
                                   declarationOf(Name, Parts.emplace_back(Fresh(Array, "own"))),
                                   Block, Size, Count));
    After.push_back("free(" + Block + ");");
  }
}

} // namespace offload::advice::rewrite
