"""The positions in which plain words are tried."""

FIELD = """new ground:plain date:7/1944; terrain F3 woods; terrain C6 wooden-building;
place PzIVH K8 id:anton vca:K7/L7; place 4-6-7 F5 id:hans nation:german; place Panther F5 id:hulk wreck;
place T-34/85 K1 id:ivan vca:K2/L1"""

VILLAGE = """new ground:plain date:7/1944; terrain K3 bridge; hexside K5 K4 road; hexside K5 K6 road;
place 4-6-7 K5 id:karl nation:german; place 8-1 K5 id:otto nation:german; place LMG K5 id:mg nation:german;
place PSK K5 id:psk nation:german; give psk karl; place "SPW 251/1" K5 id:hanomag vca:ne;
place 4-6-7 B9 id:fritz nation:german; mark fritz broken; place "StuG IIIG" H7 id:stug vca:ne;
place Panther H7 id:hulk wreck; place T-34/85 N2 id:ivan vca:sw; place T-70 O6 id:misha vca:w;
place ZIS-5 P4 id:zis vca:w; place 4-4-7 M5 id:yuri nation:russian; place "45mm PTP obr. 42" P8 id:zis3 vca:w"""

SCENES = {
    "gunner": f"{FIELD}; start phase:PFPh; look anton",
    "driver": f"{FIELD}; start phase:MPh; look anton",
    "walker": f"{FIELD}; start phase:MPh; look hans",
    "looter": f"{FIELD}; start; look hans",
    "village": f"{VILLAGE}; start phase:MPh; look karl",
}
