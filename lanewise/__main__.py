from lanewise.cli import main

main()
