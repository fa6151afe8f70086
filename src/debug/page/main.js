document.body.append('Larch');
