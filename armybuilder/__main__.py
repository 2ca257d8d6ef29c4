from armybuilder.site.cli import main

main()
