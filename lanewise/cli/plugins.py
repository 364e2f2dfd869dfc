"""`lanewise plugins`."""


def plugins() -> None:
    """List rules and methods, with any that are broken."""
    from detectors.plugins import METHODS, RULES, discover
    from lanewise.outliers.options import defaults

    for title, group in ("Rules", RULES), ("Methods", METHODS):
        found = discover(group)
        width = max((len(plugin.name) for plugin in found), default=0)
        print(title)
        for plugin in found:
            maker = "" if plugin.package == "lanewise" else f" [{plugin.package}]"
            print(
                f"  {plugin.name:{width}}  {f'BROKEN: {plugin.problem}' if plugin.problem else plugin.summary}{maker}"
            )
            if group == METHODS and plugin.cls and (options := defaults(plugin.cls)):
                shown = (name if value is None else f"{name}={value}" for name, value in options.items())
                print(f"  {'':{width}}    --set {', '.join(shown)}")
