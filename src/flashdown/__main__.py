from flashdown.cli import main

main(prog_name="flashdown")
