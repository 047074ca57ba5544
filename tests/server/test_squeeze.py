import re
import subprocess
from importlib.resources import files
from pathlib import Path

import pytest

from flashdown.server.assets import as_served
from flashdown.server.squeeze import squeeze_script, squeeze_sheet

WEB = Path(str(files("flashdown") / "web"))
BIOME = Path(__file__).parents[2] / "node_modules/.bin/biome"
COMMENT = re.compile(r"(?<![^\s(\[{])(?:/\*.*?\*/|//[^\n]*)", re.DOTALL)


@pytest.mark.parametrize(
    ("source", "squeezed"),
    [
        ("// Why.\n/**\n * @param {T} a\n */\nf(/** @type {T} */ (a)); // It's so {\n", "f((a));"),
        ("""f("http://b/**/* \\" ", ' " ');""", """f("http://b/**/* \\" ",' " ');"""),
        (
            "`a ${f({ b: `c // ${d} ' ` })} \\` \\${ e }\n  f`;",
            "`a ${f({b:`c // ${d} ' `})} \\` \\${ e }\n  f`;",
        ),
        ("a = b / c + d[0] / f(e) / 2; a /= 2;", "a=b / c+d[0]/ f(e)/ 2;a /=2;"),
        (
            """a.split(/ +[/"] \\/ {/g, 2); return /' /.test(a);""",
            """a.split(/ +[/"] \\/ {/g,2);return /' /.test(a);""",
        ),
        ("const $a = b - -c + +d in é;", "const $a=b- -c+ +d in é;"),
    ],
)
def test_a_script_loses_only_its_comments_and_white_space(source, squeezed):
    assert squeeze_script(source) == squeezed


def test_a_sheet_keeps_the_spaces_that_mean_something():
    source = (
        '/* Why. */\n.a {\n  .b :is(i, b) {\n    top: calc(1px + 2%);\n    content: "/* a: b */";\n  }\n}\n'
    )
    assert squeeze_sheet(source) == '.a{.b :is(i,b){top:calc(1px + 2%);content:"/* a: b */";}}'


@pytest.mark.skipif(not BIOME.is_file(), reason="Biome is missing. Run `npm ci` or ./check to get it.")
def test_biome_reads_each_file_of_the_client_the_same_when_it_is_squeezed(tmp_path):
    pairs = []
    for file in [*WEB.rglob("*.js"), *WEB.rglob("*.css")]:
        name = "-".join(file.relative_to(WEB).parts)
        before, after = tmp_path / name, tmp_path / f"squeezed-{name}"
        bare = COMMENT.sub("", file.read_bytes().decode())
        before.write_bytes(re.sub(r"\n\s*\n", "\n", bare).encode())  # Biome would lay it out round a gap.
        after.write_bytes(as_served(name, file.read_bytes()))
        pairs.append((before, after))
    subprocess.run(
        [BIOME, "format", "--write", "--expand=never", "--line-width=320", "."], cwd=tmp_path, check=True
    )

    def words(file):
        return file.read_bytes().split()

    assert len(pairs) > 100
    assert [before.name for before, after in pairs if words(before) != words(after)] == []
