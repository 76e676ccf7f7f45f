#include "core/paste/paste.hpp"

#include "core/check/writer.hpp"
#include "tests/support/support.hpp"

namespace {

const std::string pasted_2341 = "1000/1111/1011/1001";

std::string set_cells(const Visibility& cells) { return perm_mask_text(cells.inverted()); }

/// Rows joined by "/", and a batch's masks by " ".
std::string cells_of(std::string_view text) {
  std::vector<std::string> masks;
  for (const PastedMask& mask : read_paste(text).masks) masks.push_back(set_cells(mask.cells));
  return joined(masks, " ");
}

std::string pasted_notes(std::string_view text) {
  return in_english(sentences(read_paste(text).notes));
}

std::string pasted_targets(std::string_view text) {
  std::vector<std::string> lists;
  for (const PastedSequence& mask : read_paste(text).sequences)
    lists.push_back(mask.targets ? joined_from_one(*mask.targets) : "none");
  return joined(lists, " ");
}

std::string npy_of_bits(std::string_view shape, std::string bits, bool is_fortran = false) {
  const std::string header = fmt::format("{{'descr': '|u1', 'fortran_order': {}, 'shape': ({}), }}",
                                         is_fortran ? "True" : "False", shape);
  for (char& bit : bits) bit -= '0';
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header + bits;
}

}  // namespace

TEST_CASE("masks are read as people have them") {
  const std::string text = GENERATE(
      as<std::string>{}, "[[1,0,0,0],[1,1,1,1],[1,0,1,1],[1,0,0,1]]",
      "torch.Size([1, 4, 4])\ntensor([[[1., 0., 0., 0.],\n [1., 1., 1., 1.],\n [1., 0., 1., 1.],\n "
      "[1., 0., 0., 1.]]], device='cuda:0', dtype=torch.float16)",
      "[[ True False False False]\n [ True  True  True  True]\n [ True False  True  True]\n [ True "
      "False False  True]]",
      "<tf.Tensor: shape=(4, 4, 1), dtype=int32, "
      "numpy=array([[[1],[0],[0],[0]],[[1],[1],[1],[1]],[[1],[0],[1],[1]],[[1],[0],[0],[1]]], "
      "dtype=int32)>",
      "\xEF\xBB\xBFMask of layer 3\r\n1;0;0;0\r\n1,0;1;1;1\r\n\r\n1;0;1;1\r\n1;0;0;\"1\"\r\n",
      ",0,1,2,3\n0,1,0,0,0\n1,1,1,1,1\n2,1,0,1,1\n3,1,0,0,1\n",
      "\ta\tb\tc\td\na\t1\t0\t0\t0\nb\t1\t1\t1\t1\nc\t1\t0\t1\t1\nd\t1\t0\t0\t1",
      "1000/1111/1011/1001\n", " 1 0 0 0 / 1 1 1 1 / 1 0 1 1 / 1 0 0 1\r\n\n",
      "{'input_ids': tensor([[5, 6, 7, 8]]), 'mask': "
      "tensor([[[1,0,0,0],[1,1,1,1],[1,0,1,1],[1,0,0,1]]])}",
      "{'target_mapping': [[0,1],[1,0]], 'perm_mask': [[1,0,0,0],[1,1,1,1],[1,0,1,1],[1,0,0,1]]}",
      ">>> perm_mask[[0]]\ntensor([[1,0,0,0],[1,1,1,1],[1,0,1,1],[1,0,0,1]])",
      "[(1,0,0,0),(1,1,1,1),(1,0,1,1),(1,0,0,1)]",
      "[[np.int64(1), np.False_, 0, 0], [np.True_,1,1,1],[1,0,1,1],[1,0,0,np.float32(1.0)]]",
      "[tensor([1,0,0,0], device='cuda:0'), tensor([1,1,1,1]), array([1,0,1,1], dtype=int8), "
      "tensor([1,0,0,1])]",
      "tensor([1., 0., 0., 0.], "
      "grad_fn=<Select>)\ntensor([1,1,1,1])\ntensor([1,0,1,1])\ntensor([1,0,0,1])",
      ",436,87,9,23\n436,1,0,0,0\n87,1,1,1,1\n9,1,0,1,1\n23,1,0,0,1",
      ",a,;,b,c\na,1,0,0,0\n;,1,1,1,1\nb,1,0,1,1\nc,1,0,0,1",
      "  2010  ,  a  .\n2010  1  0  0  0\n,  1  1  1  1\na  1  0  1  1\n.  1  0  0  1",
      "order 2,3,4,1\n1,0,0,0\n1,1,1,1\n1,0,1,1\n1,0,0,1",
      "4 x 4 mask\norder 2 3 4 1\n1 0 0 0\n1 1 1 1\n1 0 1 1\n1 0 0 1",
      "１，０，０，０\n1,1,1,1\n1,0,1,1\n1,0,0,1",
      "1.000000e+00 0.000000e+00 0 0\n1 1 1 1\n1 0 1 1\n1 0 0 1",
      "Tensor(shape=[4, 4], dtype=int64, place=Place(gpu:0), stop_gradient=True,\n  "
      "[[1,0,0,0],[1,1,1,1],[1,0,1,1],[1,0,0,1]])",
      ",\xCE\xD2,\xB0\xAE,\xA4\x5D,\xA5\x5C\n\xCE\xD2,1,0,0,0\n\xB0\xAE,1,1,1,1\n\xA4\x5D,1,0,1,"
      "1\n\xA5\x5C,1,0,0,1",
      "[1, 0, 0, 0],\n[1, 1, 1, 1],\n[1, 0, 1, 1],\n[1, 0, 0, 1]",
      std::string(
          "\xFF\xFE"
          "1\0000\0000\0000\0/\0001\0001\0001\0001\0/\0001\0000\0001\0001\0/\0001\0000\0000\0001\0",
          40));
  CAPTURE(text);
  CHECK(cells_of(text) == pasted_2341);
}

TEST_CASE("what mail, logs, prompts and markup put around a mask is dropped") {
  const std::string text = GENERATE(
      as<std::string>{}, "1,0,0\n1,1,0", "| 1 0 0 |\n| 1 1 0 |", "|1|0|0|\n|1|1|0|",
      "a : 1 0 0\nb : 1 1 0", "0: 1,0,0\n1: 1,1,0", "row 0: [1, 0, 0]\nrow 1: [1, 1, 0]",
      "a | 1 0 0\nb | 1 1 0", "new york 1 0 0\ncity 1 1 0",
      "| | a | b | c |\n|:-|-:|---|---|\n| x | 1 | 0 | 0 |\n| y | 1 | 1 | 0 |",
      "╔═╦═╦═╗\n║1║0║0║\n╠═╬═╬═╣\n║1║1║0║\n╚═╩═╩═╝", "You wrote:\n> > 1 0 0\n> > 1 1 0\nWhy?",
      "> >>> x = [[1, 0, 0],\n> ...      [1, 1, 0]]", "\"1 0 0\"\n\"1 1 0\"", "“1,0,0”\n“1,1,0”",
      "rows = [\n  \"1 0 0\",\n  \"1 1 0\",\n]", "mask = ['100', '110']",
      "```python\n[[1, 0, 0],\n [1, 1, 0]]\n```", "```\n100\n110\n```",
      "[rank3]: [[1 0 0]\n[rank3]:  [1 1 0]]",
      "2031-05-06 09:59:59,998 - train - INFO - 1,0,0\n2031-05-06 10:00:00,002 - train - INFO - "
      "1,1,0",
      "09:59:59 1 0 0\n10:00:00 1 1 0", "INFO:root:1,0,0\nINFO:root:1,1,0",
      "node9 t=0.9 | tensor([[1, 0, 0],\nnode9 t=1.25 |         [1, 1, 0]])",
      "\x1B[32m1\x1B[0m 0 0\n1 1 0", "In [4]: m\nOut[4]: array([[1, 0, 0],\n   [1, 1, 0]])",
      "m = torch.tensor([  # 1 = on (so far\n  [1, 0, 0],  # [2]\n  [1, 1, 0],\n])",
      "# was [[0, 0], [0, 1]]\nm = [[1, 0, 0], [1, 1, 0]]", "1 0 0  # step 2\n1 1 0  # step 1",
      "print([[1, 0, 0], [1, 1, 0]])", "((1, 0, 0), (1, 1, 0))", "[1 0 0; 1 1 0]",
      "[1 0 0\n 1 1 0]", "[[1. 0.\n  0.]\n [1. 1.\n  0.]]", "[1. 0.\n 0.]\n[1. 1.\n 0.]",
      "[ True False False]\n[ True  True False]",
      "$\\begin{pmatrix} 1 & 0 & 0 \\\\ 1 & 1 & 0 \\\\ \\end{pmatrix}$",
      "\\begin{tabular}{l|ccc}\n & a & b & c \\\\ \\hline\nx & 1 & 0 & 0 \\\\\ny & $1$ &\n "
      "\\textbf{1} & 0\n\\end{tabular}",
      ",0,1,2\n0,1,0,0\n1,1,1,0", "   0  1  2\n0  1  0  0\n1  1  1  0", "1 1 0 0\n2 1 1 0",
      "0,1.0,0.0,0.0\n1,1.0,1.0,0.0", "0,1,2\n1,0,0\n1,1,0", "a,1,0,0\nb,1,1,0\nTotal,2,1,0",
      "a,b,c\n1,0,0\n1,1,0");
  CAPTURE(text);
  CHECK(cells_of(text) == "100/110");
}

TEST_CASE("more ways to write a mask down") {
  const std::string text = GENERATE(
      as<std::string>{}, "mask=100\n110", "mask: 1 0 0\n      1 1 0",
      "# [[1, 0, 0],\n#  [1, 1, 0]]", "[1,0]<stdout>:[[1, 0, 0],\n[1,0]<stdout>: [1, 1, 0]]",
      "[[0, float('-inf'), -np.inf], [0, 0, -torch.inf]]", "loss_mask = [[1, 0, 0], [1, 1, 0]]",
      "mask = [[1, 0, 0], [1, 1, 0]]\nmask = mask.to(device)");
  CAPTURE(text);
  CHECK(cells_of(text) == "100/110");
  CHECK(read_paste("$ python train.py --family big\n10/11").options.empty());
  for (const std::string comment :
       {"1 = attend", "1 means visible", "0 = masked", "True = keep, False = blocked"})
    CHECK(read_paste("# " + comment + "\n[[1, 0], [1, 1]]").ones == Ones::visible);
}

TEST_CASE("a mask is not read without a row, or without the code that changes it") {
  for (const std::string end : {"(cls)", "// cls", "<- oops"})
    CHECK_REFUSED(read_paste("1 1 0 0 " + end + "\n1 1 0 0\n1 1 1 0\n1 1 1 1"), "may be a row");
  for (const std::string code :
       {"m = torch.tensor(@).T", "m = ~torch.tensor(@)", "m = 1 - np.array(@)", "m = np.triu(@)",
        "m = np.array(@) == 0", "m = @\nm = 1 - m", "m = @\nm.fill_diagonal_(0)",
        "m = @\nm[0, 1] = 1"})
    CHECK_REFUSED(read_paste(replaced(code, "@", "[[1, 0],\n [1, 1]]")), "runs no code");
  CHECK_REFUSED(read_paste("0.9 0.4\n0.2 0.8"), "holds only 0 and 1");
}

TEST_CASE("a flat vector is one row, even if it was wrapped") {
  CHECK(cells_of("tensor([1, 1, 0])") == "110");
  CHECK(cells_of("0 1 1") == "011");
  std::string line;
  for (int count = 0; count < 36; ++count) line += "1 ";
  CHECK(cells_of("[" + line + "1\n 0 0]") == std::string(37, '1') + "00");
  CHECK_REFUSED(read_paste("[" + line + "1\n " + line + "0]"), "1×74 or as 2×37");
}

TEST_CASE("marks and additive masks are set where the row may read") {
  for (const char* text : {"✓ ✗\n✓ ✓", "■⬚\n■■", "'a' : 0 ● ·  |\n'b' : 1 ● ●  |",
                           "[[✓, ✗], [✓, ✓]]", "   1  2\n1  ●  −\n2  +  ●"}) {
    CAPTURE(text);
    CHECK(cells_of(text) == "10/11");
    CHECK(read_paste(text).notation == Notation::marks);
  }
  for (const char* text :
       {"0,-inf\n0,0", "1 −∞\n1 1", "\\begin{bmatrix}0&-\\infty\\\\0&0\\end{bmatrix}"}) {
    CAPTURE(text);
    CHECK(cells_of(text) == "10/11");
    CHECK(read_paste(text).notation == Notation::additive);
  }
  // In the second row, softmax gives all the weight to the mildest constant.
  CHECK(cells_of("-inf,0,0,-0.0\n-1e9,-inf,-10000,-3.4028e+38\n-inf,0,-inf,-inf\n-inf,0,0,-inf") ==
        "0111/0010/0100/0110");
}

TEST_CASE("any number above 0 is set, and the first odd one is named") {
  CHECK(cells_of("1,1\n0.5,0.5") == "11/11");
  CHECK(in_english(read_paste("1,1\n0.5,0.5").odd_value) == "The mask has 0.5 at row 2, column 1.");
  CHECK(cells_of("2,0,0\n2,2,0\n2,2,2") == "100/110/111");
  CHECK(read_paste("1,0\n1,1").odd_value.empty());
}

TEST_CASE("where two readings are possible, both are named") {
  CHECK_REFUSED(read_paste("0,1,0\n1,1,1"), "2×3 or as 2×2");
  CHECK_REFUSED(read_paste("0,1\n1,0\n1,1"), "3×2 or as 2×2");
  CHECK_REFUSED(read_paste("1 0\n1 1\n\n1 1\n1 0"), "4×2 or as 2×2");
  CHECK_REFUSED(read_paste("[rank0]: 1 0\n[rank0]: 1 1\n[rank1]: 1 1\n[rank1]: 1 0"), "4×2");
  CHECK_REFUSED(read_paste("1 0 0\n1 1 0\nand then\n1 1 1"), "lines 1 and 4");
  CHECK(cells_of("0,1\n1,1") == "01/11");
  CHECK(cells_of("[0,1,0]\n[1,1,1]") == "010/111");
  CHECK(cells_of("010\n111") == "010/111");
  CHECK(cells_of(",0,1\n0,1,0\n1,1,1") == "10/11");
}

TEST_CASE("a title with numbers is no row") {
  CHECK(cells_of("step 10 of 20\n   0  1\n0  1  0\n1  1  1") == "10/11");
  CHECK(cells_of("order 2 1 3\na 1 0 0\nb 1 1 0\nc 1 1 1") == "100/110/111");
  CHECK(cells_of("Layer 1\n1, 1, 0\n2, 1, 1") == "10/11");
}

TEST_CASE("NumPy's files are read in any type and layout") {
  for (const std::string name : {"bool", "batch-of-one", "column-major", "additive"}) {
    const std::string bytes = contents(fixture("masks/" + name + ".npy"));
    CHECK(cells_of(bytes) == (name == "additive" ? "0111/0000/0100/0110" : pasted_2341));
    CHECK_REFUSED(read_paste(bytes.substr(0, bytes.size() - 1)), "ends before");
  }
  CHECK(cells_of(npy_of_bits("2, 3", "110100", true)) == "100/110");
  CHECK(cells_of(npy_of_bits("2, 1, 2, 3", "101100110001", true)) == "100/110 000/111");
  CHECK_REFUSED(read_paste(npy_of_bits("3, 32768, 32768", "")), "too large");
  CHECK_REFUSED(read_paste(npy_of_bits("1025, 2, 3", std::string(6150, '0'))), "too large");
}

TEST_CASE("PyTorch's, NumPy's and safetensors' archives are read, with their companions") {
  for (const std::string name : {"tensor.pt", "transposed.pt", "legacy.pt", "batch.pt", "batch.npz",
                                 "compressed.npz", "batch.safetensors"}) {
    CAPTURE(name);
    const Paste paste = read_paste_file(fixture("masks/" + name));
    CHECK(set_cells(paste.masks.at(0).cells) == "1000/1100/0010/0011");
    CHECK(paste.sequences.at(0).documents ==
          (name.starts_with("batch") ? std::vector{3, 1} : std::vector<int>()));
  }
}

TEST_CASE("a long file of digits is read in place, and a damaged one is refused") {
  const TemporaryFolder folder;
  constexpr int size = 1100;
  const Visibility triangle = Visibility::from(size, std::greater_equal<>());
  for (const auto& [separator, end] : {std::pair(",", "\r\n"), {"", "\n"}, {"\t", "\n"}}) {
    std::string text = "\xEF\xBB\xBF" + joined(mask_rows(triangle, separator, Ones::visible), end);
    write_file(folder / "long.csv", text);
    CHECK(read_paste_file(folder / "long.csv").masks.at(0).cells == triangle);
    text.back() = 'x';
    write_file(folder / "long.csv", text + end);
    CHECK_REFUSED(read_paste_file(folder / "long.csv"), "line 1100");
  }
}

TEST_CASE("a batch gives several masks") {
  CHECK(cells_of("[[[1,0],[1,1]], [[1,1],[0,1]], [[0,0],[0,1]]]") == "10/11 11/01 00/01");
  CHECK(cells_of(npy_of_bits("2, 1, 2, 3", "100110000111")) == "100/110 000/111");
  CHECK(cells_of(npy_of_bits("2, 2, 1, 2", "10110100")) == "10 11 01 00");
  CHECK(cells_of(npy_of_bits("3, 3, 2", "100000101000101011")) == "100/110/111 000/000/001");
  CHECK_HAS(pasted_notes("[[[1,0],[0,1]],[[1,0],[0,1]]]"), "first axis was taken for the batch");

  const std::string either = "[[[1,0,0],[0,0,1]], [[1,1,0],[1,1,1]]]";
  CHECK_REFUSED(read_paste(either), "either 2 masks of 2×3, or 3 masks of 2×2");
  CHECK(cells_of(either + "\ninput_ids = [[5,6],[7,8]]") == "100/001 110/111");
  CHECK(cells_of(either + "\ninput_ids = [[5,6,7],[7,8,9]]") == "10/11 00/11 01/01");

  const Paste padding = read_paste(npy_of_bits("2, 1, 1, 3", "110111"));
  CHECK(set_cells(padding.masks.at(0).cells) == "110/111");
  CHECK(padding.may_be_padding);
  CHECK_FALSE(read_paste("[[[1,0],[1,1]]]").may_be_padding);
}

TEST_CASE("a name belongs to the table directly after it") {
  for (const std::string lead :
       {"perm_mask = ", "perm_mask: tensor(", "{'perm_mask': ", ">>> perm_mask\n",
        ">>> print(perm_mask[0].int())\n", "perm_mask\n", ">>> batch['perm_mask']\n",
        "perm_mask: <tf.Tensor: shape=(2, 2), dtype=int32, numpy=\narray("}) {
    CAPTURE(lead);
    CHECK(read_paste(lead + "[[1,0],[1,1]]").name == "perm_mask");
  }
  for (const std::string lead :
       {"perm_mask shape: (2, 2)\n", ">>> 1 - perm_mask\n", ">>> perm_mask.T\n"}) {
    CAPTURE(lead);
    CHECK(read_paste(lead + "[[1,0],[1,1]]").name.empty());
  }
  CHECK(cells_of("other\n0 0\n0 0\n\nperm_mask\n1 0\n1 1") == "10/11");
}

TEST_CASE("the mask is chosen by its name") {
  const std::string two = "seen = [[0,0],[0,0]]\nmask = [[1,0],[1,1]]\n";
  CHECK_REFUSED(read_paste(two), "lines 1 and 2");
  CHECK(cells_of("# permlens check --family causal\n" + two) == "10/11");
  CHECK_HAS(pasted_notes(two + "perm_mask = [[1,1],[0,1]]"), "perm_mask at line 3");
  CHECK(cells_of("position_ids = [[0,1],[0,1]]\n[[1,0],[1,1]]") == "10/11");
  CHECK(read_paste("content_mask = [[1,0],[1,1]]").name == "content_mask");

  const Paste pair = read_paste("tgt_mask = [[0,1],[0,0]]\ntgt_query_mask = [[1,1],[0,1]]");
  CHECK(set_cells(pair.masks[0].cells) == "11/01");
  CHECK(set_cells(pair.masks[0].content.value_or(Visibility())) == "01/00");
  const Paste mixed =
      read_paste("content_visible = [[1,0],[1,1]]\n# 1 = masked\nquery_mask = [[1,1],[0,1]]");
  CHECK(set_cells(mixed.masks[0].content.value_or(Visibility())) == "01/00");
}

TEST_CASE("a comment says what 1 means in the mask that it stands with") {
  CHECK(read_paste("# True = Visible\n1 0\n1 1").ones == Ones::visible);
  CHECK(read_paste("1 = hidden\n1 0 0\n1 1 0").ones == Ones::hidden);
  CHECK_FALSE(read_paste("x1 = hidden\n[[1,0],[1,1]]").ones);
  CHECK_FALSE(read_paste("pad_mask = [1,1]  # 1 = visible\nperm_mask = [[1,0],[1,1]]").ones);
  CHECK_REFUSED(read_paste("# 1 = hidden\n# 1 = visible\n[[1,0],[1,1]]"), "Line 1 says");
}

TEST_CASE("companions give the targets") {
  const std::string mask = "perm_mask = [[1,0,1],[1,0,1],[0,0,1]]\n";
  const std::string mapping = "target_mapping = [[0,0,1],[1,0,0],[0,0,0]]\n";
  CHECK(pasted_targets(mask) == "none");
  CHECK(pasted_targets(mask + mapping) == "3,1");
  CHECK(pasted_targets(mask + mapping + "labels = [7,-100,-100]") == "3");
  CHECK(pasted_targets(mask + "target_mask: tf.Tensor([1. 0. 1.], shape=(3,))") == "1,3");
  CHECK(pasted_targets("1 0 1\n1 0 1\n0 0 1\ntarget_mask: 1 0 1") == "1,3");
  CHECK(pasted_targets(mask + "labels = [4,5,6]") == "none");
  CHECK(pasted_targets(mask + "targets = [1,3]") == "none");
  CHECK(pasted_targets("[[[[1,0],[1,1]]], [[[1,1],[0,1]]]]\nlabels = [[5,-100],[-100,6]]") ==
        "1 2");
  CHECK_HAS(in_english(read_paste(mask + mapping + "target_mask = [0,1,0]").targets_fault),
            "but target_mask gives [2]");
  CHECK_HAS(pasted_notes(mask + "target_mask = [0,1]"), "target_mask at line 2 does not fit");

  const Paste collated = read_paste(mask +
                                    "target_mapping = [[1,0,0],[0,1,0],[0,0,1]]\nlabels = "
                                    "[[40,-100,42]]\ninput_ids = [[6,41,42]]");
  CHECK(collated.targets_name == "labels");
  CHECK(collated.sequences[0].targets == std::vector{0, 2});
  CHECK(collated.sequences[0].replaced == std::vector{0});
}

TEST_CASE("permlens's printed grids are read back in every language, whatever their labels") {
  for (const Language& language : Language::all()) {
    for (const auto& [first, second] : {std::pair{"a", "b"},
                                        {"1", "2"},
                                        {"1", "0"},
                                        {"#", "|"},
                                        {"[", "]"},
                                        {",", ":"},
                                        {"-", "\""},
                                        {">", "·"}}) {
      const std::string text = fmt::format(
          "Order 1 → 2\np(1) · p(2 | 1)\n\n{2}\n     (m)  {0}  {1}\n  {0}    1  1  0\n  {1}    1  "
          "1  1\n\n"
          "{3}\n     (m)  {0}  {1}\n  {0}    -  -  -\n  {1}    1  1  0\n",
          first, second, language.text(tr("Content stream (1: the row may read the column)")),
          language.text(tr("Query stream (1: the row may read the column)")));
      CAPTURE(text);
      CHECK(cells_of(text) == "000/110");
      CHECK(pasted_targets(text) == "2");
      const Paste paste = read_paste(text);
      CHECK(set_cells(paste.masks[0].content.value_or(Visibility())) == "110/111");
      CHECK(paste.ones == Ones::visible);
    }
  }
}

TEST_CASE("the output of check is read back") {
  const Paste paste = read_paste(
      "The mask as read (●: the row may read the column)\nquery_mask\n     1  2\n  1  +  ·\n  2  ● "
      " ·\n\n"
      "content_mask\n     1  2\n  1  ●  ·\n  2  −  ●\n\nTarget 1 leaks.\n\n"
      "  target  from layer   path\n       1           1  1 → 1\n");
  CHECK(set_cells(paste.masks[0].cells) == "10/10");
  CHECK(set_cells(paste.masks[0].content.value_or(Visibility())) == "10/01");
}

TEST_CASE("a saved document gives its mask and targets") {
  const std::string head = "{\"format\": \"permlens\",\n\"segments\": [0,0,1],\n\"plan\": {";
  const std::string custom =
      "\"perm_mask\": [\n\"101\",\n\"101\",\n\"001\"\n],\n\"targets\": [3,1]}";
  const std::string text = head + custom + ",\n\"pinned_plan\": {" + custom + "}";
  CHECK(cells_of(text) == "101/101/001");
  CHECK(pasted_targets(text) == "3,1");
  CHECK_REFUSED(read_paste(head + "}}"), "no mask");
}

TEST_CASE("other families' masks are read back with their options") {
  const std::string comments =
      "# permlens check --family prefix --prefix 2\n# 1 = the row may attend to the column\n";
  const std::string text = GENERATE_COPY(
      as<std::string>{},
      "import torch\n\n" + comments + "mask = torch.tensor([[\n[0, 1, 0],\n[1, 1, 1],\n]])",
      replaced(comments, "#", "%") +
          "\\[\nM = \\left[\\begin{array}{*{3}{c}}\n0 & 1 & 0 \\\\\n1 & 1 & "
          "1\n\\end{array}\\right]\n\\]",
      comments + "mask\n       BOS  x1  M2\n  x1→x2  0   1   0\n    →x3  1   1   1\n",
      "{\n\"options\": \"--family prefix --prefix 2\",\n\"slots\": [\"x1\",\"x2\"],\n\"targets\": "
      "[2],\n"
      "\"mask\": [[0,1,0],[1,1,1]],\n\"content_mask\": null,\n\"content_visible\": "
      "[[0,1,0],[1,1,1]],\n"
      "\"query_visible\": null\n}");
  CAPTURE(text);
  CHECK(cells_of(text) == "010/111");
  const Paste paste = read_paste(text);
  CHECK(paste.options == "--family prefix --prefix 2");
  CHECK((paste.ones == Ones::visible) == !text.starts_with('{'));
  CHECK_FALSE(paste.sequences[0].targets);
}

TEST_CASE("a broken mask is refused with the cause and the place") {
  CHECK_REFUSED(read_paste("tensor([[1., 0., ..., 0.],\n ...,\n [1., 1., ..., 1.]])"),
                "set_printoptions");
  CHECK_REFUSED(read_paste("[[1,0,0],[1,1],[1,0,1]]"), "Row 2 of the mask has 2 values");
  CHECK_REFUSED(read_paste("1,0,0\n1,1\n1,0,1"), "Row 2");
  CHECK_REFUSED(read_paste("[[1,0],[nan,1]]"), "NaN at row 2, column 1");
  CHECK_REFUSED(read_paste("1,x\n0,1"), "line 1, column 2");
  CHECK_REFUSED(read_paste("[[1,0],[0,1]"), "closing bracket");
  CHECK_REFUSED(read_paste(std::string(100000, '[')), "nested");
  CHECK_REFUSED(read_paste(""), "no mask");
  CHECK_REFUSED(read_paste("step 0\n[[1,1],[0,1]]\nstep 1\n[[0,0],[0,0]]\n"), "lines 2 and 4");
  CHECK_REFUSED(read_paste("0,0\n0,1,1\n0,1,1"), "Row 2");
  CHECK_REFUSED(read_paste("\x80\x02"), "pickle");
  CHECK_REFUSED(read_paste(";a;b\na;1;0\nb\n"), "line 3");
  CHECK_REFUSED(read_paste("#N/A,0,0\n1,1,1\n1,0,1"), "\"#N/A\" at line 1, column 1");
  CHECK_REFUSED(read_paste(",0,0\n1,1,1\n1,0,1"), "empty cell at line 1, column 1");
  CHECK_REFUSED(read_paste("PK\3\4"), "zip archive");
  CHECK_REFUSED(read_paste("[[]]"), "empty");
  CHECK_REFUSED(read_paste("[[1, [], 0], [1, [], 0]]"), "do not match");
  CHECK_REFUSED(read_paste("1,0\n-0.5,1"), "-0.5 at row 2");
  CHECK_REFUSED(read_paste("0,-100\n0,0"), "-100 at row 1, column 2");
  CHECK_REFUSED(read_paste("#NAME?,0\n#NAME?,#NAME?"), "Excel took -inf");
  CHECK_REFUSED(read_paste("1 0 0\n1 1 0\n..."), "set_printoptions");
  CHECK_REFUSED(read_paste("a,1,x\nb,1,1\nc,0,1"), "\"x\" at line 1");
  CHECK_REFUSED(read_paste("✓ ✗ ✗\n✓ ? ✗\n✓ ✓ ✓"), "line 2");
  CHECK_REFUSED(read_paste("1,0,\n1,1,\n0,1,"), "empty cell at line 1, column 3");
  CHECK_REFUSED(read_paste("unit,-,-\na,1,0\nb,1,1"), "\"-\" at line 1");
  CHECK_REFUSED(read_paste("seed: 1\nlayers: 1"), "no mask");
  CHECK_REFUSED(
      read_paste("BlockMask(shape=(1, 1, 256, 256), sparsity=25.00%,\n(0, 0)\n██\n████\n)"),
      "create_mask");
}
