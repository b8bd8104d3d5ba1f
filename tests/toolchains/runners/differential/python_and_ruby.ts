import type { Project, Projects } from "./project.ts";

const pyTest = (body: string, name = "test_rate") => `from shop import tax\n\ndef ${name}():\n    ${body}\n`;
const PY_CHECKS = "assert tax.RATE == 42";
const PY_FAILS = pyTest("assert not tax");

function pytest(settings: string, files: Project["files"], more: Partial<Project> = {}): Project {
  return {
    command: ".venv/bin/python -B -m pytest",
    install: 'ln -s "$TOOLS/venv" .venv',
    files: {
      ".gitignore": ".venv\n__pycache__\ngenerated.py\n",
      "pytest.ini": `[pytest]\n${settings}\n`,
      "shop/__init__.py": "",
      "shop/cart.py": "RATE = 42\n",
      "shop/tax.py": "RATE = 42\n",
      "tests/test_cart.py": "from shop import cart\n\ndef test_rate():\n    assert cart.RATE == 42\n",
      "tests/test_tax.py": pyTest("assert tax.RATE"),
      ...files,
    },
    watched: ["shop/tax.py"],
    ...more,
  };
}

const spec = (body: string, name = "tax", tags = "") =>
  `require "${name}"\nRSpec.describe("${name}"${tags}) { it("has a rate") { ${body} } }\n`;
const RB_CHECKS = "expect(TAX).to eq 42";

function rspec(options: string, files: Project["files"]): Project {
  return {
    command: "rspec",
    files: {
      ".rspec": `${options}\n`,
      "lib/cart.rb": "CART = 42\n",
      "lib/tax.rb": "TAX = 42\n",
      "spec/cart_spec.rb": spec("expect(CART).to eq 42", "cart"),
      "spec/tax_spec.rb": spec("TAX"),
      ...files,
    },
    watched: ["lib/tax.rb"],
  };
}

export const PYTHON_AND_RUBY: Projects = {
  pytest: {
    "doctests in modules": pytest("addopts = --doctest-modules", {
      "shop/tax.py": '"""\n>>> RATE == 6 * 7\nTrue\n"""\nRATE = 42\n',
    }),
    "doctests in the manual": pytest("addopts = --doctest-glob=*.md", {
      "docs/tax.md": ">>> from shop import tax\n>>> tax.RATE == 42\nTrue\n",
    }, { watched: ["shop/tax.py", "docs/tax.md"] }),
    "other names, a marker, an ignored glob and -x": pytest(
      `python_files = test_*.py check_*.py\npython_functions = test_ check_\nmarkers = live
addopts = -x -m "not live" --ignore-glob=*_manual.py`,
      {
        "tests/check_rates.py": pyTest(PY_CHECKS, "check_rate"),
        "tests/test_live.py": `import pytest\npytestmark = pytest.mark.live\n${PY_FAILS}`,
        "tests/deep/test_tax_manual.py": PY_FAILS,
        "build/test_copy.py": PY_FAILS,
      },
    ),
    "a conftest that collects data files": pytest("", {
      "conftest.py": `import pytest
from shop import tax

class Rate(pytest.Item):
    def runtest(self):
        assert tax.RATE == int(self.path.read_text(), 0)

class Rates(pytest.File):
    def collect(self):
        yield Rate.from_parent(self, name="rate")

def pytest_collect_file(parent, file_path):
    if file_path.suffix == ".rate":
        return Rates.from_parent(parent, path=file_path)
`,
      "tests/usual.rate": "42\n",
    }),
    "a plugin that ends the session": pytest("addopts = -p shop.guard", {
      "shop/guard.py": `import pytest
from shop import tax

def pytest_runtest_setup(item):
    if "cart" in item.nodeid and tax.RATE != 42:
        pytest.exit("wrong rate", returncode=1)
`,
    }),
    "a Makefile that generates code first": pytest("", {
      "Makefile": "test: shop/generated.py\n\t.venv/bin/python -B -m pytest\n\n" +
        "shop/generated.py: rates.in\n\tcp rates.in shop/generated.py\n",
      "rates.in": "RATE = 42\n",
      "tests/test_rates.py": "from shop.generated import RATE\n\ndef test_rate():\n    assert RATE == 42\n",
    }, { command: "make test", watched: ["rates.in"] }),
  },
  rspec: {
    "a pattern, an excluded one and --fail-fast": rspec(
      "--fail-fast\n--pattern spec/**/*_{spec,check}.rb\n--exclude-pattern spec/live/*_spec.rb",
      { "spec/rates_check.rb": spec(RB_CHECKS), "spec/live/tax_spec.rb": spec("raise") },
    ),
    "a helper that sets the pattern and leaves out a tag": rspec("--require spec_helper", {
      "spec/spec_helper.rb": `RSpec.configure do |config|
  config.pattern = "**/*_spec.rb,**/*_feature.rb"
  config.filter_run_excluding live: true
end\n`,
      "spec/rates_feature.rb": spec(RB_CHECKS),
      "spec/server_spec.rb": spec("raise", "tax", ", live: true"),
    }),
  },
};
