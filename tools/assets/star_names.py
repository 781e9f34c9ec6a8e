"""Says which of d3-celestial's names of stars and constellations sky.py keeps, and adds others."""

# A star at least this bright keeps its name, unless the name is in RARELY_USED.
BRIGHT_MAGNITUDE = 3.0
RARELY_USED = "Atik, Choo, Girtab, KeKouan, Men, Mizan, Mula, Rutilicus, Saik".split(", ")

# A fainter star keeps its name only if it is listed here.
FAINTER = """
Achird, Acubens, Adhafera, Ain, Albali, Albireo, Alchiba, Alcor, Aldhibah, Alfirk, Algedi,
Alkalurops, Alkes, Almaaz, Alpherg, Alrakis, Alrescha, Alshain, Altais, Alterf, Alya, Ancha,
Asellus Australis, Asellus Borealis, Asterope, Atlas, Azha, Baten Kaitos, Beid, Biham, Botein,
Brachium, Celaeno, Chara, Chertan, Dabih, Diadem, Edasich, Electra, Errai, Furud, Giausar, Ginan,
Grumium, Helvetios, Heze, Homam, Keid, Kitalpha, La Superba, Maia, Marfik, Mebsuta, Megrez, Meissa,
Mekbuda, Menkib, Merope, Mesarthim, Minelauva, Mira, Mothallah, Muscida, Nashira, Nekkar, Nusakan,
Pleione, Polaris Australis, Propus, Ran, Rasalas, Rotanev, Rukbat, Sadachbia, Sadalbari, Sarin,
Segin, Seginus, Sheliak, Skat, Sualocin, Subra, Sulafat, Syrma, Tabit, Talitha, Tania Australis,
Tania Borealis, Tarf, Taygeta, Thuban, Wasat, Wazn, Yed Posterior, Yed Prior, Yildun, Zaniah,
Zavijava
""".strip().replace("\n", " ").split(", ")

# These names are added or replaced. The keys are Hipparcos numbers.
BY_NUMBER = {3179: "Schedar", 8102: "Tau Ceti", 104214: "61 Cygni", 110991: "Delta Cephei"}

GERMAN = {"Altair": "Atair", "Castor": "Kastor", "Sualocin": "Sualocin", "Vega": "Wega"}

# Other names that a user may type. sky.py adds designations such as "Alpha Centauri".
ALIASES = {
    "Alkaid": ["Benetnasch"],
    "Alphecca": ["Gemma"],
    "Alpheratz": ["Sirrah"],
    "Capella": ["Kapella"],
    "Diphda": ["Deneb Kaitos"],
    "Hadar": ["Agena"],
    "Helvetios": ["51 Pegasi"],
    "Mimosa": ["Becrux"],
    "Polaris": ["North Star", "Pole Star", "Nordstern"],
    "Rigil Kentaurus": ["Rigil Kent", "Rigel Kentaurus", "Toliman"],
    "Sirius": ["Dog Star", "Hundsstern"],
}

GREEK_LETTERS = dict(
    zip(
        "αβγδεζηθικλμνξοπρστυφχψω",
        "Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Iota Kappa Lambda Mu Nu Xi Omicron Pi Rho "
        "Sigma Tau Upsilon Phi Chi Psi Omega".split(),
    )
)

# Corrections to the constellations, by the Latin name that d3-celestial gives.
CONSTELLATIONS = {
    "Corona Austrina": {"name": "Corona Australis"},
    "Crux": {"rank": 1},
    "Dorado": {"de": "Schwertfisch"},
    "Hydrus": {"de": "Kleine Wasserschlange"},
    "Phoenix": {"de": "Phönix"},
    "Serpens Caput": {"de": "Kopf der Schlange"},
    "Serpens Cauda": {"de": "Schwanz der Schlange"},
    "Ursa Minor": {"rank": 1},
}
