import gc


def main() -> None:
    # Imports and batches make many objects and few cycles, so frequent collection only costs time.
    gc.set_threshold(200_000, 50, 100)
    from normeval.cli import app

    app.main()


if __name__ == "__main__":
    main()
